// Package onlooker shows one game to a socket that has no identity and no say, as an embedded board's has not.
package onlooker

import (
	"context"
	"errors"
	"sync"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/cluster"
	"github.com/rollroom/rollroom/server/internal/gateway"
	"github.com/rollroom/rollroom/server/internal/lobby"
	"github.com/rollroom/rollroom/server/internal/room"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// nobody is whom a room takes every onlooker for. It is no player's id, and it
// is not empty, which would be the operator, whom no limit keeps out.
const nobody = "(onlooker)"

var (
	errNoGame  = &gateway.Closing{Code: pb.CloseCode_CLOSE_CODE_NO_SUCH_GAME, Reason: "there is no such game"}
	errCrowded = &gateway.Closing{Code: pb.CloseCode_CLOSE_CODE_OVER_LIMIT, Reason: "this game has no place for another spectator"}
)

// Host is a gateway.Host whose sessions are spectators of one game.
type Host struct {
	Cluster   *cluster.Cluster
	Game      string
	Languages text.Languages
}

// Open ignores all that the greeting says but its locale.
func (h Host) Open(ctx context.Context, hello *pb.Hello, peer gateway.Peer) (gateway.Session, error) {
	if !lobby.IsID(h.Game) {
		return nil, errNoGame
	}
	s := &session{peer: peer, language: h.Languages.Match(hello.GetLocale())}
	link, err := h.Cluster.Visit(ctx, h.Game, nobody, stage.Presence{}, s)
	switch refusal, _ := text.RefusalOf(err); {
	case errors.Is(err, text.ErrNoGame):
		return nil, errNoGame
	case refusal.GetReason() == pb.Reason_REASON_ROOM_FULL:
		return nil, errCrowded
	case err != nil:
		return nil, err
	}
	s.leave = link.Leave
	return s, nil
}

// session keeps no link to its room, so it cannot give a command.
type session struct {
	peer     gateway.Peer
	leave    func()
	language *text.Language

	mu       sync.Mutex
	welcomed bool
	latest   *stage.Scene
	sent     *stage.Scene
}

var _ room.Viewer = (*session)(nil)

// Show passes over cursor moves, which leave the scene as it is.
func (s *session) Show(scene *stage.Scene, _ stage.Focus) {
	s.mu.Lock()
	changed := scene != s.latest
	s.latest = scene
	s.mu.Unlock()
	if changed {
		s.peer.Wake()
	}
}

func (s *session) Evicted() {
	s.peer.Close(pb.CloseCode_CLOSE_CODE_RESTARTING, "the room has closed or moved")
}

func (s *session) Next() *pb.ServerMessage {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.welcomed {
		s.welcomed = true
		return &pb.ServerMessage{Kind: &pb.ServerMessage_Welcome{Welcome: &pb.Welcome{}}}
	}
	if s.latest == s.sent {
		return nil
	}
	s.sent = s.latest
	return &pb.ServerMessage{Kind: &pb.ServerMessage_View{View: s.view(s.sent)}}
}

func (s *session) view(scene *stage.Scene) *pb.View {
	view := &pb.View{
		Screen:     &pb.Screen{Name: "board", Layout: pb.Layout_LAYOUT_BOARD},
		Focus:      &pb.Focus{},
		Language:   s.language.ViewTag(),
		TableAgeMs: uint32(max(time.Since(scene.At), 0).Milliseconds()),
	}
	if s.peer.Binary() {
		view.ProtoReflect().SetUnknown(scene.EncodedIn(s.language, nobody)) // spares encoding the table again
	} else {
		view.Table = scene.TableIn(s.language, nobody)
	}
	return view
}

func (s *session) Handle(*pb.Input)            { s.dismiss() }
func (s *session) Seed(*pb.Seed)               { s.dismiss() }
func (s *session) Refuse(*pb.Input, pb.Reason) { s.dismiss() }
func (s *session) Close()                      { s.leave() }

func (s *session) dismiss() {
	s.peer.Close(pb.CloseCode_CLOSE_CODE_TAKES_NO_INPUT, "an embedded board takes no input")
}
