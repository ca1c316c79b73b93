package servertest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/gateway"
)

// Accepted is the reason given for an input that was not refused, or is not yet answered.
const Accepted = pb.Reason_REASON_UNSPECIFIED

var runs atomic.Uint32

// TV is one run of a client. Only the test's own goroutine may use it.
type TV struct {
	// Seed is its share in the dice.
	Seed string
	// Credential goes in each of its greetings.
	Credential string

	t      *testing.T
	server *Server
	socket *socket
	run    uint32
	locale string
	sent   []*pb.Input // by sequence number, from 1
	off    bool

	mu       sync.Mutex
	token    string
	pairing  string
	player   string
	view     *pb.View
	frames   [][]byte
	answered uint32
	armed    bool
	refusals map[uint32]pb.Reason
}

// TV connects a new device.
func (s *Server) TV() *TV {
	s.t.Helper()
	return s.Connect(&pb.Hello{Locale: s.Locale})
}

// Connect starts a run with a greeting, such as one with another TV's token.
// If the server turns it away, the TV's CloseCode says why.
func (s *Server) Connect(hello *pb.Hello) *TV {
	s.t.Helper()
	run := cmp.Or(hello.GetRun(), runs.Add(1))
	tv := &TV{Seed: fmt.Sprintf("seed of run %d.", run), Credential: hello.GetCredential(), t: s.t, run: run, locale: hello.GetLocale(), token: hello.GetToken(), pairing: hello.GetPairing(), refusals: map[uint32]pb.Reason{}}
	tv.open(s, hello)
	return tv
}

// Onlooker connects an embedded board.
func (s *Server) Onlooker(game string) *TV {
	tv := &TV{t: s.t}
	tv.openAt(s, s.Node.Onlookers(game), &pb.Hello{})
	return tv
}

func (tv *TV) open(s *Server, hello *pb.Hello) { tv.openAt(s, s.Node.Host, hello) }

func (tv *TV) openAt(s *Server, host gateway.Host, hello *pb.Hello) {
	tv.mu.Lock()
	hello.Token, hello.Credential, hello.Pairing, hello.Run = tv.token, tv.Credential, tv.pairing, tv.run
	hello.Locale = tv.locale
	tv.mu.Unlock()
	socket := newSocket(tv)
	s.sockets = append(s.sockets, socket)
	session, err := host.Open(context.Background(), hello, socket)
	if closing, ok := errors.AsType[*gateway.Closing](err); ok {
		socket.Close(closing.Code, closing.Reason)
	} else if err != nil {
		socket.Close(pb.CloseCode_CLOSE_CODE_UNAVAILABLE, err.Error())
	} else {
		socket.session = session
		socket.Wake()
		go socket.serve()
	}
	tv.server, tv.socket, tv.off = s, socket, false
	synctest.Wait()
}

// Resume connects again and resends the inputs that were not answered. A socket
// that is still open is left for the server to close.
func (tv *TV) Resume() { tv.ResumeOn(tv.server) }

// ResumeOn is Resume on another server.
func (tv *TV) ResumeOn(s *Server) {
	for _, input := range tv.GreetOn(s) {
		tv.transmit(input)
	}
}

// GreetOn is the first half of ResumeOn. It returns the inputs that it has promised to resend.
func (tv *TV) GreetOn(s *Server) []*pb.Input {
	tv.Mute()
	tv.mu.Lock()
	resume := &pb.Resume{Answered: tv.answered, Bookmark: tv.view.GetBookmark(), Focus: tv.view.GetFocus(), OkArmed: tv.armed}
	tv.mu.Unlock()
	for _, input := range tv.sent[:resume.GetAnswered()] {
		if key := input.GetKey(); key != nil {
			resume.Held = slices.DeleteFunc(resume.Held, func(b pb.Button) bool { return b == key.GetButton() })
			if key.GetPhase() == pb.KeyPhase_KEY_PHASE_DOWN || key.GetPhase() == pb.KeyPhase_KEY_PHASE_REPEAT {
				resume.Held = append(resume.Held, key.GetButton())
			}
		} else if kind, ok := input.GetKind().(*pb.Input_Blurred); ok {
			resume.Blurred = kind.Blurred
		}
	}
	unanswered := tv.sent[resume.GetAnswered():]
	if len(unanswered) > 0 {
		resume.ResendThrough = uint32(len(tv.sent))
	}
	tv.open(s, &pb.Hello{Resume: resume})
	return unanswered
}

// GreetAgainOn has a server act on a greeting for a socket that the TV has
// already given up. The TV keeps to the socket that it has.
func (tv *TV) GreetAgainOn(s *Server) {
	ghost := &TV{t: tv.t, run: tv.run, token: tv.Token(), refusals: map[uint32]pb.Reason{}}
	ghost.open(s, &pb.Hello{})
}

// Mute loses every frame that the server sends on this socket from now on.
func (tv *TV) Mute() { tv.socket.muted.Store(true) }

// Drop closes the socket. Inputs wait for Resume.
func (tv *TV) Drop() {
	tv.socket.drop()
	synctest.Wait()
}

// SwitchOff is Drop, for a TV that does not come back after a restart.
func (tv *TV) SwitchOff() {
	tv.off = true
	tv.Drop()
}

// Connected reports whether the socket is open.
func (tv *TV) Connected() bool { return !tv.socket.closed() }

// CloseCode returns the code with which the server closed the socket, if it did.
func (tv *TV) CloseCode() pb.CloseCode {
	if tv.Connected() {
		return pb.CloseCode_CLOSE_CODE_UNSPECIFIED
	}
	return tv.socket.code
}

// Send numbers an input, sends it and returns why it was refused. Unless the
// input names a screen, it quotes the screen and the revision that are showing.
func (tv *TV) Send(input *pb.Input) pb.Reason {
	if view := tv.View(); input.GetScreen() == 0 {
		input.Screen, input.Revision = view.GetScreen().GetId(), view.GetFocus().GetRevision()
	}
	tv.sent = append(tv.sent, input)
	input.Seq = uint32(len(tv.sent))
	tv.transmit(input)
	return tv.LastRefusal()
}

// SendAgain repeats the last input under the same number.
func (tv *TV) SendAgain() { tv.transmit(tv.sent[len(tv.sent)-1]) }

func (tv *TV) transmit(input *pb.Input) {
	if tv.Connected() {
		tv.socket.session.Handle(input)
		synctest.Wait()
	}
}

// LastRefusal returns why the last input was refused.
func (tv *TV) LastRefusal() pb.Reason {
	tv.mu.Lock()
	defer tv.mu.Unlock()
	return tv.refusals[uint32(len(tv.sent))]
}

func (tv *TV) receive(frame []byte, message *pb.ServerMessage) {
	tv.mu.Lock()
	defer tv.mu.Unlock()
	tv.frames = append(tv.frames, frame)
	if welcome := message.GetWelcome(); welcome != nil {
		tv.token, tv.pairing = cmp.Or(welcome.GetToken(), tv.token), cmp.Or(welcome.GetPairing(), tv.pairing)
		tv.player = welcome.GetPlayer()
		return
	}
	tv.answered, tv.armed = max(tv.answered, message.GetAnswered()), message.GetOkArmed()
	for _, answer := range message.GetAnswers() {
		tv.refusals[answer.GetSeq()] = answer.GetRefusal().GetReason()
	}
	if view := message.GetView(); view != nil {
		tv.view = view
	} else if focus := message.GetFocus(); focus != nil {
		tv.view = proto.CloneOf(tv.view)
		tv.view.Focus = focus
	}
}

// Token returns the secret that names the device.
func (tv *TV) Token() string {
	tv.mu.Lock()
	defer tv.mu.Unlock()
	return tv.token
}

// Player returns the id in the latest welcome.
func (tv *TV) Player() string {
	tv.mu.Lock()
	defer tv.mu.Unlock()
	return tv.player
}

// View returns the latest view, with the latest focus in it.
func (tv *TV) View() *pb.View {
	tv.mu.Lock()
	defer tv.mu.Unlock()
	return tv.view
}

// Frames returns every frame that the TV has had, as it came.
func (tv *TV) Frames() [][]byte {
	tv.mu.Lock()
	defer tv.mu.Unlock()
	return slices.Clone(tv.frames)
}
