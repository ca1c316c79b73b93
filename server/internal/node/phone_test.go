package node_test

import (
	"net/url"
	"testing"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

const notPaired = pb.CloseCode_CLOSE_CODE_NOT_PAIRED

func openPairing(screen *tv) {
	if screen.Table() != nil {
		screen.Press(back)
		screen.Choose("menu.settings", "setting.phone")
	} else {
		screen.Choose("home.more", "more.settings", "setting.phone")
	}
}

// scan returns the greeting of a phone that has read the screen's QR code.
func scan(t *testing.T, screen *tv) *pb.Hello {
	t.Helper()
	link, err := url.Parse(screen.Screen().GetInvitation().GetUrl())
	if err != nil || !link.Query().Has("pair") {
		t.Fatalf("no pairing on %v", screen.Screen())
	}
	return &pb.Hello{Pairing: link.Query().Get("pair")}
}

func TestAPhonePlaysForItsTV(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, black := friends(t, s, &pb.Create{Dfen: threePawns})
		openPairing(white)
		phone := s.Connect(scan(t, white))
		white.Expect("board", "notice.paired")

		phone.Move("e2e4")
		for _, square := range []string{"d2", "d4"} {
			equal(t, "a tap", phone.Send(&pb.Input{Kind: &pb.Input_Point{Point: &pb.Point{Target: &pb.Point_Square{Square: square}}}}), accepted)
		}
		white.Move("c2c4")
		equal(t, "actions", black.Table().GetActionCount(), 3)
		equal(t, "the phone's position", phone.Table().GetPosition(), white.Table().GetPosition())
		equal(t, "the phone's token", phone.Token(), "")
	})
}

func TestEachRemoteHoldsItsOwnKeys(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, _ := friends(t, s, &pb.Create{Dfen: threePawns})
		openPairing(white)
		phone := s.Connect(scan(t, white))

		white.Send(key(ok, pressed))
		phone.Send(key(ok, released))
		equal(t, "in hand after the other's release", white.View().GetFocus().GetInHand(), "")
		phone.Press(left)
		white.Send(key(ok, released))
		equal(t, "in hand after the other moved the cursor", white.View().GetFocus().GetInHand(), "")
	})
}

func TestAnOfferToPairWorksOnceAndOnlyWhileItShows(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		screen := s.TV()
		openPairing(screen)
		old := scan(t, screen)
		wait(2 * time.Minute)
		equal(t, "an old code", s.Connect(old).CloseCode(), notPaired)

		closed := scan(t, screen)
		screen.Press(back)
		equal(t, "the code of a closed screen", s.Connect(closed).CloseCode(), notPaired)

		screen.Press(ok)
		first, second := scan(t, screen), scan(t, screen)
		equal(t, "the first use", s.Connect(first).Connected(), true)
		equal(t, "the second use", s.Connect(second).CloseCode(), notPaired)
		equal(t, "a made-up code", s.Connect(&pb.Hello{Pairing: "guess"}).CloseCode(), notPaired)
	})
}

func TestAPairingOutlivesARestartButNotADay(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		screen := s.TV()
		openPairing(screen)
		phone := s.Connect(scan(t, screen))
		screen.Drop()
		equal(t, "without its TV", phone.CloseCode(), pb.CloseCode_CLOSE_CODE_DEVICE_AWAY)

		s.Restart()
		screen.Resume()
		phone.Resume()
		phone.Press(back)
		screen.Expect("more")

		wait(12 * time.Hour)
		equal(t, "after 12 hours", phone.CloseCode(), notPaired)
		phone.Resume()
		equal(t, "coming back", phone.CloseCode(), notPaired)
	})
}

func TestRevokingCutsAPhoneOffAtOnce(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		screen := s.TV()
		openPairing(screen)
		phone := s.Connect(scan(t, screen))
		screen.Choose("setting.phone", "phone.revoke", "confirm.yes")
		equal(t, "revoked", phone.CloseCode(), notPaired)
		phone.Resume()
		equal(t, "coming back", phone.CloseCode(), notPaired)
	})
}

func TestTheStyleIsKeptWithTheDevice(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		screen := s.TV()
		screen.Choose("home.more", "more.settings", "setting.looks", "setting.palette", "setting.sound", "setting.motion")
		style := switchOn(s, screen).View().GetStyle()
		if style.GetPalette() != pb.Palette_PALETTE_COLOUR_BLIND || !style.GetMuted() || !style.GetReducedMotion() {
			t.Fatalf("the style is %v", style)
		}
	})
}
