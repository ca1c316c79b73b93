package node_test

import (
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/moderation"
	"github.com/rollroom/rollroom/server/internal/stored"
)

const refusedAsBanned = pb.Reason_REASON_ILLEGAL

// ban lasts an hour.
func ban(t *testing.T, at *server, device *tv, reason string) {
	t.Helper()
	_, err := at.Node.Desk.Ban(t.Context(), moderation.Banning{Player: idOf(device), Reason: reason, For: time.Hour})
	equal(t, "banning", err, nil)
	wait(0)
}

func TestConfigureRefusesANameWithItsReason(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		device := s.TV()
		for name, why := range map[string]string{"Ѕh1t": "name_offensive", "Admin": "name_staff", "Hard bot": "name_bot", "\u3164": "name_invisible"} {
			equal(t, name, device.Configure(&pb.Configure{Name: &name}), pb.Reason_REASON_MALFORMED)
			device.Expect("home", "refusal."+why)
		}
		equal(t, "a program", device.Configure(&pb.Configure{Name: new("Hard bot"), Bot: new(true)}), accepted)
		equal(t, "dropping the mark", device.Configure(&pb.Configure{Bot: new(false)}), pb.Reason_REASON_MALFORMED)
		equal(t, "with the name", device.Configure(&pb.Configure{Name: new("Dickens"), Bot: new(false)}), accepted)
	})
}

func TestABanReachesAnotherNodeWhenTheNudgeIsLost(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, c *server) {
		cheat, opponent := friendsOn(t, b, b, &pb.Create{})
		playQuietly(cheat, opponent)
		seeker := c.TV()
		seeker.Choose("home.quick", "quick.5+3")

		a.Bus.SetDown(true)
		ban(t, a, cheat, "Using an engine")
		ban(t, a, seeker, "Stalling")
		cheat.Expect("board")
		wait(time.Second)
		cheat.Expect("banned", "Using an engine", "2000-01-01 01:0")
		opponent.Expect("result", "You win!")
		seeker.Expect("banned", "Stalling")

		a.Bus.SetDown(false)
		other := c.TV()
		other.Choose("home.quick", "quick.5+3")
		wait(30 * time.Second)
		other.Expect("seeking")
	})
}

func TestABannedPlayerCanDoNothingUntilItEnds(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		host, device := s.TV(), wordy(t, s)
		host.Create(&pb.Create{Mode: online})
		device.Choose("home.hot_seat")
		ban(t, s, device, strings.Repeat("𠮷", 50))

		s.Restart()
		device.Expect("banned")
		equal(t, "create", device.Create(&pb.Create{Mode: hotSeat}), refusedAsBanned)
		equal(t, "join", device.Join(host.Table().GetCode()), refusedAsBanned)
		equal(t, "watch", device.Watch(host.Table().GetGame()), refusedAsBanned)
		equal(t, "rename", device.Configure(&pb.Configure{Name: new("Somebody else")}), refusedAsBanned)
		device.Expect("banned", "refusal.banned")
		device.Choose("more.about")
		device.Expect("about", "about.version")
		device.Press(back)
		device.Choose("account.download")
		equal(t, "a link to the data", device.Screen().GetInvitation() != nil, true)
		device.Press(back, back)
		device.Expect("banned")
		equal(t, "Back leaves the app", device.Screen().GetBackExits(), true)

		for _, screen := range []string{"confirm_forget", "seeking"} {
			forged, _ := proto.Marshal(&stored.Bookmark{Layers: []*stored.Layer{{Name: "home"}, {Name: screen}}})
			device = s.Connect(&pb.Hello{Token: device.Token(), Resume: &pb.Resume{Bookmark: forged}})
			device.Expect("banned")
		}

		wait(time.Hour)
		device.Choose("home.resume")
		device.Expect("board")
	})
}

func TestTheLeaderboardFollowsARenameAndABanOnEveryNode(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, _ *server) {
		first, second, reader := established(t, a, a.TV()), established(t, a, a.TV()), b.TV()
		first.Configure(&pb.Configure{Name: new("Rude")})
		ratedWin(t, first, second)
		reader.Choose("home.explore", "more.leaders")
		reader.Expect("leaders", "1. Rude")

		_, err := a.Node.Desk.Rename(t.Context(), moderation.Renaming{Player: idOf(first), Name: "Polite"})
		equal(t, "renaming", err, nil)
		wait(time.Second)
		reader.Expect("leaders", "1. Polite")
		first.Expect("home", "notice.renamed", "Polite")

		ban(t, a, first, "Farming")
		wait(time.Second)
		equal(t, "leaders during the ban", len(reader.Screen().GetRows()), 1)
		_, err = a.Node.Desk.Unban(t.Context(), idOf(first))
		equal(t, "unbanning", err, nil)
		wait(time.Second)
		reader.Expect("leaders", "1. Polite")
		first.Expect("home")
	})
}

func TestAnOpponentIsReportedFromTheResult(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, c *server) {
		rude, reporter := friendsOn(t, a, b, &pb.Create{})
		playQuietly(rude, reporter)
		resign(rude)
		wait(okGuard)
		reporter.Choose("person.open")
		for range 2 {
			reporter.Choose("person.report", "report.reason.stalling")
			reporter.Expect("person", "notice.reported")
		}
		b.Crash()
		reports, err := c.Node.Desk.Reports(t.Context(), false)
		if err != nil || len(reports) != 1 {
			t.Fatal(reports, err)
		}
		equal(t, "the report", reports[0], moderation.Report{
			ID: reports[0].ID, At: reports[0].At, Player: idOf(rude), Name: rude.Table().GetWhite().GetName(),
			Reason: "stalling", Game: rude.Table().GetGame(), Reporter: idOf(reporter),
		})
	})
}
