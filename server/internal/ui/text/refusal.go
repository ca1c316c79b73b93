package text

import (
	"errors"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// Refusal is an error that is fit to send to a client.
type Refusal struct{ *pb.Refusal }

func (r Refusal) Error() string { return r.GetText().GetText() }

// Is compares by id, so that a refusal is still itself after crossing between nodes.
func (r Refusal) Is(target error) bool {
	other, ok := errors.AsType[Refusal](target)
	return ok && other.GetText().GetId() == r.GetText().GetId()
}

// Refuse returns a refusal whose text is built as by New.
func Refuse(reason pb.Reason, key string, args ...any) Refusal {
	return Refusal{&pb.Refusal{Reason: reason, Text: New(key, args...).Wire()}}
}

// The refusals that several parts of the server give.
var (
	ErrMalformed = Refuse(pb.Reason_REASON_MALFORMED, "refusal.malformed")
	ErrTooFast   = Refuse(pb.Reason_REASON_TOO_FAST, "refusal.too_fast")
	ErrStale     = Refuse(pb.Reason_REASON_STALE, "refusal.stale")
	ErrPaused    = Refuse(pb.Reason_REASON_PAUSED, "refusal.paused")
	ErrBusy      = Refuse(pb.Reason_REASON_SERVER_FULL, "refusal.server_busy")
	ErrNoGame    = Refuse(pb.Reason_REASON_NO_SUCH_GAME, "refusal.no_game")
)

// errFailed has the reason of a pause, since that tells a client that it may try again.
var errFailed = Refuse(pb.Reason_REASON_PAUSED, "refusal.failed")

// RefusalOf returns the refusal in err. Any other error reads as a failure with
// no cause given; known is then false, and the caller should log err.
func RefusalOf(err error) (refusal *pb.Refusal, known bool) {
	if r, ok := errors.AsType[Refusal](err); ok {
		return r.Refusal, true
	}
	return errFailed.Refusal, false
}

// Refusal returns a refusal, which may be nil, in this language.
func (l *Language) Refusal(english *pb.Refusal) *pb.Refusal {
	if l == English || english == nil {
		return english
	}
	return &pb.Refusal{Reason: english.GetReason(), Text: l.Reword(english.GetText())}
}
