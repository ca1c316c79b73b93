package node_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/account/credential"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/stored"
)

const authSecret = "a secret of thirty-two bytes, or more"

func withAccounts(servers ...*server) {
	for _, s := range servers {
		s.Auth = credential.Options{Secret: authSecret}
		s.Stop()
		s.Restart()
	}
}

// credentialOf returns one that lasts an hour.
func credentialOf(subject, name string) string {
	claims := jwt.MapClaims{"sub": subject, "name": name, "exp": time.Now().Add(time.Hour).Unix()}
	signed, _ := jwt.NewWithClaims(jwt.SigningMethodHS256, claims).SignedString([]byte(authSecret))
	return signed
}

// signInAsAnn starts the app on the device with a token, or on a new one.
func signInAsAnn(s *server, token string) *tv {
	return s.Connect(&pb.Hello{Token: token, Credential: credentialOf("ann", "Annika")})
}

func annsProfile(t *testing.T, s *server) *stored.Profile {
	t.Helper()
	profile, err := player.NewBook(s.Store, nil).Get(t.Context(), player.AccountID("ann"))
	fine(t, err)
	return profile
}

func TestASubjectIsOnePlayerOnEveryDeviceAndNode(t *testing.T) {
	runCluster(t, func(_ *testing.T, a, b, _ *server) {
		withAccounts(a, b)
		den, kitchen := signInAsAnn(a, ""), signInAsAnn(b, "")
		kitchen.Expect("home", "Annika")
		den.Configure(&pb.Configure{Name: new("Nika")})
		kitchen.Expect("home", "Nika")
		signInAsAnn(b, den.Token()).Expect("home", "Nika")
	})
}

func TestACredentialsNameMustPassTheRules(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		withAccounts(s)
		staff := s.Connect(&pb.Hello{Credential: credentialOf("1", "Moderator")})
		staff.Expect("home")
		equal(t, "the name is taken", staff.Shows("Moderator"), false)
		s.Connect(&pb.Hello{Credential: credentialOf("2", "Maximiliana von Hohenberg-Lindau")}).Expect("home", "Maximiliana von Hohenber")
	})
}

func TestNoTokenOpensAnAccount(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		withAccounts(s)
		token, id := signInAsAnn(s, "").Token(), player.AccountID("ann")
		for _, token := range []string{token, "ann", id} {
			device := s.Connect(&pb.Hello{Token: token})
			device.Expect("home")
			equal(t, "it is Ann", device.Shows("Annika"), false)
		}
		devices := player.NewDevices(player.NewBook(s.Store, nil))
		equal(t, "choosing her", devices.Switch(t.Context(), player.DeviceID(token), id), error(player.ErrNotHere))
	})
}

func TestALapsedCredentialOnlyTakesItsOwnDeviceBackToItsGame(t *testing.T) {
	const expired = pb.CloseCode_CLOSE_CODE_CREDENTIAL_EXPIRED
	run(t, func(t *testing.T, s *server) {
		withAccounts(s)
		playing, idle := signInAsAnn(s, ""), signInAsAnn(s, "")
		playing.Create(&pb.Create{Mode: hotSeat})
		wait(time.Hour + time.Minute)
		playing.Press(ok)
		s.Restart()
		playing.Expect("board")
		equal(t, "in the game", playing.Connected(), true)
		equal(t, "in the menus", idle.CloseCode(), expired)
		thief := s.Connect(&pb.Hello{Credential: playing.Credential, Resume: &pb.Resume{Bookmark: playing.View().GetBookmark()}})
		equal(t, "on another device", thief.CloseCode(), expired)

		wait(credential.Grace)
		playing.Resume()
		equal(t, "after the grace", playing.CloseCode(), expired)
		playing.Credential = credentialOf("ann", "")
		playing.Resume()
		equal(t, "renewed", playing.Connected() && playing.Table() != nil, true)
	})
}

// guestWithAWin returns a device whose player has won a rated game, imported one and begun another.
func guestWithAWin(t *testing.T, s *server) (guest, loser *tv) {
	guest, loser = s.TV(), s.TV()
	guest.Configure(&pb.Configure{Name: new("Leaver")})
	ratedWin(t, guest, loser)
	importFor(t, s, guest, `{"turns":[{"dice":[2,3,3],"moves":["b1c3"]}]}`)
	equal(t, "create", guest.Create(&pb.Create{Mode: hotSeat}), accepted)
	return guest, loser
}

func TestAHistoryIsCarriedIntoAnAccountOnceThroughAnyKill(t *testing.T) {
	killAtEachWrite(t, func(t *testing.T, s *server, throughAKill func(func())) {
		withAccounts(s)
		guest, _ := guestWithAWin(t, s)
		ann := signInAsAnn(s, guest.Token())
		wait(okGuard)
		ann.Expect("carry", "Annika", "Leaver")
		ann.Choose("carry.player")
		ann.Focus("confirm.yes")
		throughAKill(func() { ann.Try(ok) })
		if ann.Screen().GetName() == "confirm" { // it was refused before the kill
			ann.Choose("confirm.yes")
			wait(time.Second)
		}

		profile := annsProfile(t, s)
		equal(t, "name", profile.GetName(), "Annika")
		equal(t, "games", len(profile.GetHistory()), 1)
		equal(t, "imports", len(profile.GetImports())+len(valuesUnder(t, s.Store, "import/")), 2)
		equal(t, "the rating came", profile.GetRating().GetUnixMs() != 0, true)
		equal(t, "left over", len(valuesUnder(t, s.Store, "departure/"))+len(valuesUnder(t, s.Store, "profile/"+player.DeviceID(guest.Token()))), 0)
		signInAsAnn(s, guest.Token()).Expect("home")
		equal(t, "the guest is still there", switchOn(s, guest).Shows("Leaver"), false)
	})
}

func TestTheOfferToCarryOutlastsARefusedGreetingAndIsMadeOnce(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		withAccounts(s)
		guest, _ := guestWithAWin(t, s)
		secondTab := s.Connect(&pb.Hello{Token: guest.Token(), Credential: credentialOf("ann", "Annika"), OnlyIfFree: true})
		equal(t, "close code", secondTab.CloseCode(), pb.CloseCode_CLOSE_CODE_TOKEN_IN_USE)
		signInAsAnn(s, guest.Token()).Expect("carry")
		signInAsAnn(s, guest.Token()).Expect("home")
		switchOn(s, guest).Expect("home", "Leaver")
		signInAsAnn(s, guest.Token()).Expect("carry")
	})
}

func TestAnAccountKeepsItsOwnRatingAndIsDeletedWithWhatItCarried(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		withAccounts(s)
		guest, loser := guestWithAWin(t, s)
		ratedWin(t, s.TV(), signInAsAnn(s, ""))
		before := annsProfile(t, s)
		ann := signInAsAnn(s, guest.Token())
		wait(okGuard)
		ann.Choose("carry.later", "home.more", "more.account", "account.carry", "carry.player", "confirm.yes")
		wait(time.Second)
		after := annsProfile(t, s)
		equal(t, "rating", after.GetRating().GetValue(), before.GetRating().GetValue())
		equal(t, "games", len(after.GetHistory()), 2)

		ann.Press(back)
		ann.Choose("more.forget", "confirm.yes")
		wait(time.Second)
		loser.Choose("home.more", "more.history")
		loser.Expect("history", deletedName)
	})
}

func TestADeletedAccountStartsAfreshOnAllItsDevices(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, c *server) {
		withAccounts(a, b)
		den, kitchen, rival := signInAsAnn(a, ""), signInAsAnn(b, ""), c.TV()
		ratedWin(t, den, rival)
		wait(time.Second)
		old := annsProfile(t, a).GetHistory()[0].GetGame()
		backHome(kitchen) // from the game that it followed into
		deleteData(den)
		wait(time.Second)
		comeBack(t, kitchen, den)
		kitchen.Expect("home", "notice.data_gone")
		den.Expect("home")
		equal(t, "games", len(annsProfile(t, a).GetHistory()), 0)

		ratedWin(t, den, rival)
		wait(time.Second)
		equal(t, "the old record names her", strings.Contains(recordText(t, a, old), "Annika"), false)
		equal(t, "the new one", strings.Contains(recordText(t, a, annsProfile(t, a).GetHistory()[0].GetGame()), "Annika"), true)
		rival.Choose("home.more", "more.history")
		rival.Expect("history", "Annika", deletedName)
	})
}

func TestABlockThatIsCarriedIntoAnAccountEndsItsFriendshipForBoth(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		withAccounts(s)
		guest, pest := guestWithAWin(t, s)
		book := player.NewBook(s.Store, func(context.Context, string) {})
		_, err := book.Change(t.Context(), guest.Player(), func(p *stored.Profile) { p.AddBlock(&stored.Occupant{Device: pest.Player()}) })
		fine(t, err)
		pest = switchOn(s, pest)
		befriend(t, pest, signInAsAnn(s, ""))
		openFriends(pest)
		equal(t, "the friends before", listed(pest), "Annika Online")

		ann := signInAsAnn(s, guest.Token())
		wait(okGuard)
		ann.Choose("carry.player", "confirm.yes")
		wait(time.Second)
		equal(t, "the account's friends", len(annsProfile(t, s).GetFriends()), 0)
		equal(t, "the list that was open", listed(pest), "")
	})
}
