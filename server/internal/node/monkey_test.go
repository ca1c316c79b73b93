package node_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"testing/cryptotest"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/testing/servertest"
)

// The seed fixes the keys, the faults and the dice. Lots for colours and the
// bots' choices stay random.
func TestRandomKeysNeverPanicOrTrapADevice(t *testing.T) {
	for seed := range uint64(5) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			run(t, func(t *testing.T, s *server) {
				cryptotest.SetGlobalRandom(t, seed)
				m := monkey{Rand: rand.New(rand.NewPCG(seed, 0)), server: s, tvs: []*tv{wordy(t, s), wordy(t, s), s.TV(), s.TV()}, record: shelve(t, s, studied)}
				for range 6 {
					for range 400 {
						m.step()
					}
					s.Store.SetDown(false)
					_ = s.Store.Unrank(t.Context(), "", "") // takes any reply that is still to be lost
					wait(3 * time.Second)
					for _, device := range m.tvs {
						goHome(t, device)
					}
					m.meet()
				}
			})
		})
	}
}

type monkey struct {
	*rand.Rand
	server *server
	tvs    []*tv
	record string
}

func pick[T any](m monkey, from ...T) T { return from[m.IntN(len(from))] }

// meet starts a game that random keys would seldom find, as it needs a code.
func (m monkey) meet() {
	host := m.tvs[0]
	host.Create(&pb.Create{Mode: online, Doubling: true, Listed: true, HideCursor: m.IntN(2) == 0})
	m.tvs[1].Join(host.Table().GetCode())
	m.tvs[2].Watch(host.Table().GetCode())
	askToReview(m.tvs[3], m.record)
}

func (m monkey) step() {
	device := pick(m, m.tvs...)
	switch n := m.IntN(1000); {
	case n < 4:
		m.server.Restart()
	case n < 7:
		m.server.Store.SetDown(true)
	case n < 50:
		m.server.Store.SetDown(false)
	case n < 55:
		m.server.Store.LoseNextReply()
	case n < 60:
		device.Mute()
	case n < 65:
		device.Drop()
	case n < 110:
		device.Resume()
	case n < 113:
		wait(time.Minute)
	case n < 220:
		wait(pick(m, 100*time.Millisecond, okGuard, 2*time.Second))
	case n < 240:
		device.Send(&pb.Input{Kind: &pb.Input_Blurred{Blurred: n < 223}})
	case n < 250:
		device.Send(&pb.Input{Kind: &pb.Input_Point{Point: &pb.Point{Target: &pb.Point_Row{Row: m.Uint32N(13)}}}})
	case n < 330:
		device.Send(key(pb.Button(m.IntN(28)), pb.KeyPhase(m.IntN(6))))
	default:
		device.Try(pick(m, up, down, down, down, left, right, ok, ok, ok, ok, ok, back, servertest.Menu, forward, rewind))
	}
}

// goHome gets out with Back, and with the menu's last row where a game is on.
func goHome(t *testing.T, device *tv) {
	t.Helper()
	device.Resume()
	device.Send(&pb.Input{Kind: &pb.Input_Blurred{}})
	for button := up; button <= ok; button++ {
		device.Send(key(button, released))
	}
	for range 20 {
		switch {
		case !device.Connected(): // it has deleted its data
			device.Resume()
		case device.Screen().GetBackExits():
			device.Expect("home")
			return
		case device.Screen().GetName() == "menu":
			device.Choose("menu.leave")
			if device.Screen().GetName() == "confirm_resign" {
				device.Choose("confirm.yes")
			}
		default:
			device.Press(back)
		}
	}
	t.Fatalf("Back does not lead out of %v", device.View())
}
