package node_test

import (
	"bytes"
	"encoding/hex"
	"strings"
	"testing"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/node"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/records/archive"
	"github.com/rollroom/rollroom/server/internal/testing/servertest"
)

func TestTwoPlayAWholeMatchWhileAThirdWatches(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, black, viewer := s.TV(), s.TV(), s.TV()
		white.Choose("home.friend", "friend.create", "new_game.start")
		invitation := white.Screen().GetInvitation()
		code := invitation.GetCode()
		equal(t, "link", invitation.GetUrl(), servertest.BaseURL+"/?join="+code)
		equal(t, "has a QR code", invitation.GetQr().GetSize() >= 21, true)

		black.Choose("home.friend", "friend.join")
		equal(t, "join", black.Type(code), accepted)
		equal(t, "Black's board is flipped", black.View().GetFlipped(), true)
		viewer.Choose("home.watch", "watch.code")
		equal(t, "watch", viewer.Type(code), accepted)

		everyone := []*tv{white, black, viewer}
		for turn := 0; white.Table().GetResult() == nil; turn++ {
			if turn%5 == 4 {
				s.Restart()
			}
			everyone[white.Table().GetMover()-whiteSide].PlayTurn()
			for _, other := range everyone {
				equal(t, "position", other.Table().GetPosition(), white.Table().GetPosition())
			}
		}
		record, err := archive.Load(t.Context(), s.Store, nil, white.Table().GetGame())
		equal(t, "record", err, nil)
		equal(t, "White's seed", record.Fairness.White.Text, white.Seed)
		secret, _ := hex.DecodeString(record.Fairness.Secret)
		for _, device := range everyone {
			device.Expect("result")
			secrets := []string{string(secret), record.Fairness.Secret, white.Seed, black.Seed}
			for _, other := range everyone {
				if other != device {
					secrets = append(secrets, other.Token(), player.DeviceID(other.Token()))
				}
			}
			frames := bytes.Join(device.Frames(), nil)
			for _, text := range secrets {
				equal(t, "a frame holds "+text, bytes.Contains(frames, []byte(text)), false)
			}
		}
	})
}

func TestEveryoneSeesTheMoversCursorInSmallFrames(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, black := friends(t, s, &pb.Create{Dfen: threePawns})
		viewer := s.TV()
		viewer.Watch(white.Table().GetGame())
		white.Steer("b2")
		for _, device := range []*tv{white, black, viewer} {
			frames := device.Frames()
			equal(t, "cursor", device.View().GetFocus().GetCursor(), "b2")
			equal(t, "the frame is at most 32 bytes", len(frames[len(frames)-1]) <= 32, true)
		}
		white.Press(ok)
		equal(t, "the opponent's piece in hand", black.View().GetFocus().GetInHand(), "b2")
		equal(t, "the spectator's piece in hand", viewer.View().GetFocus().GetInHand(), "b2")
		white.Press(back)
		equal(t, "after Back", black.View().GetFocus().GetInHand(), "")
	})
}

func TestBadRequestsGetTypedRefusalsAndDisturbNoGame(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, black := friends(t, s, &pb.Create{Dfen: threePawns})
		code, before := white.Table().GetCode(), white.View().GetFocus().String()
		play := func(action string) *pb.Input { return &pb.Input{Kind: &pb.Input_Play{Play: &pb.Play{Action: action}}} }

		equal(t, "OK out of turn", black.Try(ok), pb.Reason_REASON_NOT_YOUR_TURN)
		equal(t, "an arrow out of turn", black.Try(left), pb.Reason_REASON_NOT_YOUR_TURN)
		equal(t, "an action out of turn", black.Send(play("e7e5")), pb.Reason_REASON_NOT_YOUR_TURN)
		equal(t, "an illegal action", white.Send(play("e2e5")), pb.Reason_REASON_ILLEGAL)
		equal(t, "a second game", white.Create(&pb.Create{Mode: hotSeat}), pb.Reason_REASON_ALREADY_PLAYING)

		other := s.TV()
		equal(t, "a bad DFEN", other.Create(&pb.Create{Mode: hotSeat, Dfen: "8/8 w"}), pb.Reason_REASON_BAD_POSITION)
		other.Expect("home", "notice.bad_position")
		equal(t, "no mode", other.Create(&pb.Create{}), pb.Reason_REASON_MALFORMED)
		equal(t, "no such bot", other.Create(&pb.Create{Mode: againstBot, Bot: "best"}), pb.Reason_REASON_MALFORMED)
		equal(t, "no such side", other.Create(&pb.Create{Mode: online, Side: 7}), pb.Reason_REASON_MALFORMED)
		equal(t, "no key", other.Send(key(0, 0)), pb.Reason_REASON_MALFORMED)
		equal(t, "no kind", other.Send(&pb.Input{}), pb.Reason_REASON_UNSUPPORTED)
		equal(t, "an action with no game", other.Send(play("e2e4")), pb.Reason_REASON_ILLEGAL)
		equal(t, "an unknown id", other.Watch(strings.Repeat("a", 20)), noGame)

		other.Choose("home.friend", "friend.join")
		equal(t, "a wrong code", other.Type(string('0'+(code[0]-'0'+1)%10)+code[1:]), noGame)
		other.Expect("join", "refusal.no_game")
		equal(t, "a full room", other.Type(code), pb.Reason_REASON_ROOM_FULL)
		other.Choose("seats_taken.watch")
		equal(t, "a spectator's action", other.Send(play("e2e4")), pb.Reason_REASON_NOT_YOUR_TURN)
		other.Press(left, up, ok)
		equal(t, "a spectator's OK flips the board", other.View().GetFlipped(), true)

		equal(t, "focus", white.View().GetFocus().String(), before)
		equal(t, "position", white.Table().GetPosition(), threePawns)
	})
}

func TestSpacesInACodeDoNotCount(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, _ := friends(t, s, &pb.Create{})
		code := white.Table().GetCode()
		spaced, late := code[:3]+strings.Repeat(" ", 3000)+code[3:], s.TV()
		equal(t, "the player's own link", white.Join(spaced), accepted)
		equal(t, "its own link by id", white.Watch(white.Table().GetGame()), accepted)
		equal(t, "a latecomer", late.Join(spaced), pb.Reason_REASON_ROOM_FULL)
		late.Choose("seats_taken.watch")
		late.Expect("board")
	})
}

func TestACodeWorksOnlyWhileItsSeatIsOpen(t *testing.T) {
	for name, closeSeat := range map[string]func(host *tv){
		"cancelled": func(host *tv) { host.Press(back); host.Choose("menu.leave") },
		"replaced":  func(host *tv) { host.Create(&pb.Create{Mode: hotSeat}) },
		"lapsed":    func(*tv) { wait(time.Hour) },
	} {
		t.Run(name, func(t *testing.T) {
			run(t, func(t *testing.T, s *server) {
				host := s.TV()
				host.Choose("home.friend", "friend.create", "new_game.start")
				code := host.Table().GetCode()
				closeSeat(host)
				equal(t, "join", s.TV().Join(code), noGame)
			})
		})
	}
}

func TestResigningAsksFirst(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, black := friends(t, s, &pb.Create{Dfen: threePawns})
		white.Press(back)
		white.Choose("menu.resign")
		white.Expect("confirm_resign", "confirm_resign.body")
		white.Press(ok)
		white.Expect("board")

		white.Press(back)
		white.Choose("menu.leave", "confirm.yes")
		white.Expect("home")
		equal(t, "the game can be resumed", white.Shows("home.resume"), false)
		black.Expect("result", "verdict.you_win", "ending.resigned")
	})
}

func TestAnAbsentOpponentCanBeClaimedAgainstAfterAMinute(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		white, black := friends(t, s, &pb.Create{Dfen: threePawns})
		white.Drop()
		equal(t, "countdown", black.Table().GetWhite().GetClaimInMs(), 60_000)
		wait(50 * time.Second)
		white.Resume()
		equal(t, "the countdown has stopped", black.Table().GetWhite().ClaimInMs, nil)

		white.Drop()
		wait(59 * time.Second)
		equal(t, "a claim is offered early", black.Shows("prompt.claim"), false)
		wait(time.Second)
		black.Expect("board", "prompt.claim")
		black.Press(ok, ok)
		black.Expect("result", "verdict.you_win", "ending.abandoned")
		white.Resume()
		white.Expect("result", "ending.abandoned")
	})
}

func TestLimitsRefuseQuickly(t *testing.T) {
	limits := node.Limits{DevicesPerHour: 4, GuessesPerMinute: 2, GamesPerMinute: 2, SpectatorsPerRoom: 1, Rooms: 3}
	servertest.RunLimited(t, limits, func(t *testing.T, s *server) {
		white, _ := friends(t, s, &pb.Create{})
		third, fourth := s.TV(), s.TV()
		equal(t, "a fifth device", s.TV().CloseCode(), pb.CloseCode_CLOSE_CODE_OVER_LIMIT)
		equal(t, "a spectator", third.Watch(white.Table().GetCode()), accepted)
		for _, want := range []pb.Reason{noGame, noGame, pb.Reason_REASON_TOO_FAST} {
			equal(t, "a wrong code", fourth.Watch("12345"), want)
		}
		equal(t, "a second spectator", fourth.Watch(white.Table().GetGame()), pb.Reason_REASON_ROOM_FULL)

		for _, want := range []pb.Reason{accepted, accepted, pb.Reason_REASON_TOO_FAST} {
			equal(t, "a new game", third.Create(&pb.Create{Mode: hotSeat}), want)
		}
		equal(t, "a fourth room", fourth.Create(&pb.Create{Mode: hotSeat}), pb.Reason_REASON_SERVER_FULL)
	})
}
