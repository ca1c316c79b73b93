package device

import (
	"slices"

	"github.com/rollroom/rollroom/cursor/remote"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// Source sends a device keys and is sent its views: its own remote, or a paired
// phone. Each holds its own keys.
type Source struct {
	remote remote.Remote
	before remote.Remote // as it was ahead of the input in hand
	// okTakenBack says that the remote has OK down only because its release was refused.
	okTakenBack bool
	change      stage.Change
	language    *text.Language // for its client's locale; nil to follow the device
}

// The wire lists buttons and phases in the remote's order, after its "unspecified".
// Any other becomes a value that the remote ignores.
func button(b pb.Button) remote.Button { return remote.Button(min(uint32(b-pb.Button_BUTTON_UP), 255)) }
func phase(p pb.KeyPhase) remote.Phase {
	return remote.Phase(min(uint32(p-pb.KeyPhase_KEY_PHASE_DOWN), 255))
}

// TakeChange returns how much must be sent again since it was last called.
func (s *Source) TakeChange() stage.Change {
	change := s.change
	s.change = stage.Unchanged
	return change
}

// Changed reports whether anything must be sent again.
func (s *Source) Changed() bool { return s.change != stage.Unchanged }

// Armed reports whether OK is down and will fire on release.
func (s *Source) Armed() bool { return s.remote.Armed() }

// Track notes which keys an input holds or releases, and gives it no other effect.
func (s *Source) Track(input *pb.Input) {
	switch kind := input.GetKind().(type) {
	case *pb.Input_Key:
		s.remote.Key(button(kind.Key.GetButton()), phase(kind.Key.GetPhase()))
		s.remote.Cancel()
	case *pb.Input_Blurred:
		s.remote.SetBlurred(kind.Blurred)
	}
}

// press records a key, and reports whether it fires or arms OK.
func (s *Source) press(b remote.Button, p remote.Phase) (fired, repeat, arming bool) {
	if b == remote.OK && s.okTakenBack {
		if s.okTakenBack = false; p != remote.Released { // a person pressed again, where a script would resend
			s.remote.Key(remote.OK, remote.Released)
			s.before = s.remote
		}
	}
	fired, repeat = s.remote.Key(b, p)
	if b > remote.Menu { // the remote does not track these
		fired = (p == remote.Pressed || p == remote.Tapped) && !s.remote.Blurred()
	}
	return fired, repeat, b == remote.OK && p == remote.Pressed && s.remote.Armed() && !s.before.Armed()
}

// takeBackKey undoes a key that was refused for a pause, so that it can be sent again.
func (s *Source) takeBackKey() {
	s.okTakenBack = s.okTakenBack || s.before.Held(remote.OK) && !s.remote.Held(remote.OK)
	s.remote = s.before
}

// sources are a device's, its own first.
type sources []*Source

func (all *sources) add() *Source {
	s := &Source{change: stage.SceneChanged}
	*all = append(*all, s)
	return s
}

func (all *sources) remove(s *Source) {
	*all = slices.DeleteFunc(*all, func(other *Source) bool { return other == s })
}

func (all *sources) mark(change stage.Change) {
	for _, s := range *all {
		s.change = max(s.change, change)
	}
}

// cancelOK discards the held OK of every source but one, which may be nil.
func (all *sources) cancelOK(but *Source) {
	for _, s := range *all {
		if s != but {
			s.remote.Cancel()
		}
	}
}
