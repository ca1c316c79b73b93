package client_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	client "github.com/rollroom/rollroom/clients/go"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// rankView has three squares along which Right moves the cursor.
func rankView(cursor, more string) string {
	return fmt.Sprintf(`view {screen {id: 7 layout: LAYOUT_BOARD} focus {cursor: %q} %s
		choices {square: "a1" press: [0,0,0,1]} choices {square: "b1" press: [1,1,0,2]} choices {square: "c1" press: [2,2,1,0]}}`, cursor, more)
}

func sendKeys(t *testing.T, c *client.Client, phase pb.KeyPhase, buttons ...pb.Button) {
	t.Helper()
	for _, button := range buttons {
		if err := c.SendKey(button, phase); err != nil {
			t.Fatal(err)
		}
	}
}

func wantCursor(t *testing.T, c *client.Client, want string) {
	t.Helper()
	if got := c.Cursor(); got != want {
		t.Fatalf("the cursor is on %q, want %q", got, want)
	}
}

func TestCursorIsWhereTheServerWillPutItWheneverAnswersCome(t *testing.T) {
	const squares = 9
	for seed := range uint64(20) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			scripted(t, func(t *testing.T, s *script) {
				random := rand.New(rand.NewPCG(seed, 0))
				var targets [squares][8]int // for presses, then for repeats
				view := `view {screen {layout: LAYOUT_BOARD} focus {cursor: "0"}`
				for from := range targets {
					view += fmt.Sprintf(` choices {square: "%d"`, from)
					for i := range targets[from] {
						targets[from][i] = random.IntN(squares)
						view += fmt.Sprintf(" %s: %d", []string{"press", "repeat"}[i/4], targets[from][i])
					}
					view += "}"
				}
				c, l, _ := s.connect(s.options("a"), "")
				l.say(view + "}")

				var held [4]bool
				path, at, answered := []int{0}, 0, 0
				for range 40 {
					arrow, phase := random.IntN(4), pb.KeyPhase(1+random.IntN(4))
					switch {
					case phase == pb.KeyPhase_KEY_PHASE_UP:
					case phase == pb.KeyPhase_KEY_PHASE_REPEAT || held[arrow]:
						at = targets[at][4+arrow]
					default:
						at = targets[at][arrow]
					}
					held[arrow], path = phase <= pb.KeyPhase_KEY_PHASE_REPEAT, append(path, at)
					sendKeys(t, c, phase, pb.Button_BUTTON_UP+pb.Button(arrow))
					if seq := (<-l.received).GetInput().GetSeq(); int(seq) != len(path)-1 {
						t.Fatalf("input %d came as %d", len(path)-1, seq)
					}
					wantCursor(t, c, fmt.Sprint(at))
					answered += random.IntN(len(path)-answered) / 2
					l.say(fmt.Sprintf(`answered: %d focus {cursor: "%d"}`, answered, path[answered]))
					wantCursor(t, c, fmt.Sprint(at))
				}
			})
		})
	}
}

func TestCursorWaitsForOtherInputsAndIgnoresStaleArrows(t *testing.T) {
	scripted(t, func(t *testing.T, s *script) {
		c, l, _ := s.connect(s.options("a"), "")
		l.say(rankView("a1", ""))
		sendKeys(t, c, pb.KeyPhase_KEY_PHASE_PRESS, pb.Button_BUTTON_RIGHT, pb.Button_BUTTON_OK, pb.Button_BUTTON_RIGHT)
		wantCursor(t, c, "b1")
		l.say("answered: 2 " + rankView("b1", ""))
		wantCursor(t, c, "c1")
		l.say("answered: 2 " + rankView("b1", "table {action_count: 1}"))
		wantCursor(t, c, "b1")
	})
}

func TestResentArrowsDoNotCountTwice(t *testing.T) {
	scripted(t, func(t *testing.T, s *script) {
		c, l, _ := s.connect(s.options("a"), "")
		l.say(rankView("a1", ""))
		sendKeys(t, c, pb.KeyPhase_KEY_PHASE_PRESS, pb.Button_BUTTON_RIGHT, pb.Button_BUTTON_RIGHT)
		l.drop()
		l, hello := s.accept()
		l.say("welcome {}", rankView("b1", ""))
		wantCursor(t, c, "c1")
		if through := hello.GetResume().GetResendThrough(); through != 2 || len(l.received) != 2 {
			t.Errorf("promised %d inputs and sent %d, want 2", through, len(l.received))
		}
	})
}

func TestSendKeyHasALimit(t *testing.T) {
	scripted(t, func(t *testing.T, s *script) {
		c, l, _ := s.connect(s.options("a"), "")
		s.takeDown("a")
		l.drop()
		for range 128 {
			sendKeys(t, c, pb.KeyPhase_KEY_PHASE_PRESS, pb.Button_BUTTON_UP)
		}
		wantRefusal(t, c.SendKey(pb.Button_BUTTON_UP, pb.KeyPhase_KEY_PHASE_PRESS), pb.Reason_REASON_TOO_FAST)
	})
}
