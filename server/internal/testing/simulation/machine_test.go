package simulation

import (
	"context"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus/testutil"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/node"
	"github.com/rollroom/rollroom/server/internal/support/metrics"
)

// process is one run of a node.
type process struct {
	node *node.Node
	wire *wire

	mu       sync.Mutex
	refusing bool
	sockets  []*socket
	serving  sync.WaitGroup
}

// runMachine keeps a node in one place of the cluster, and does it harm while the storm lasts.
func (w *world) runMachine(place int) {
	fate := newLuck(w.seed, uint64(100+place))
	boot := func() *process {
		wire := &wire{world: w, luck: newLuck(w.seed, uint64(fate.below(1<<30)))}
		for {
			n, err := node.Start(context.Background(), farStore{w.served, wire}, node.Options{Bus: wire, Log: w.log, BaseURL: func(string) string { return "" }})
			if err == nil {
				p := &process{node: n, wire: wire}
				w.machines[place].Store(p)
				return p
			}
		}
	}
	p := boot()
	for at := w.began.Add(fate.upTo(12 * time.Second)); w.oddsOfMishap > 0 && at.Before(w.began.Add(w.storm)); at = at.Add(fate.upTo(12 * time.Second)) {
		time.Sleep(time.Until(at))
		harm, lasting := fate.below(6), fate.upTo(6*time.Second)
		if w.restless {
			harm = 4 + harm%2
		}
		switch harm {
		case 0, 1:
			w.note("machine %d, node %v, freezes for %v", place, p.node.ID(), lasting)
			p.wire.frozen.begin(lasting)
		case 2:
			w.note("machine %d, node %v, hears late for %v", place, p.node.ID(), lasting)
			p.wire.deaf.begin(lasting)
		case 5:
			w.note("machine %d, node %v, sends its clients on, so that its rooms move after them", place, p.node.ID())
			p.node.Host.SendOn(context.Background())
		default:
			if harm == 3 {
				w.note("machine %d, node %v, crashes", place, p.node.ID())
				p.wire.cut.Store(true)
				w.tasks.Go(p.stop)
			} else {
				w.note("machine %d, node %v, stops", place, p.node.ID())
				p.stop()
			}
			time.Sleep(lasting / 2)
			p = boot()
		}
	}
	<-w.over
	p.stop()
}

// stop is what SIGTERM does. With the wire cut, nothing of it is seen.
func (p *process) stop() {
	p.mu.Lock()
	p.refusing = true
	p.mu.Unlock()
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	p.node.Drain(ctx)
	for _, s := range p.sockets {
		s.Close(pb.CloseCode_CLOSE_CODE_RESTARTING, "")
	}
	p.serving.Wait()
	p.node.Close()
	for _, cause := range []metrics.MoveCause{metrics.ToPlayers, metrics.OffStoppingNode} {
		p.wire.world.moves.Add(uint32(testutil.ToFloat64(p.node.Metrics.Moves(cause))))
	}
}

// dial returns nil if the process takes no sockets.
func (p *process) dial(hello *pb.Hello) *socket {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.refusing {
		return nil
	}
	s := newSocket(p.wire)
	p.sockets = append(p.sockets, s)
	p.serving.Go(func() { s.serve(p.node.Host, hello) })
	return s
}
