package client

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/coder/websocket"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// ErrClosed is the error of a client that has been closed.
var ErrClosed = errors.New("the client is closed")

// Refusal is the error of an input that had no effect. The client carries on.
type Refusal struct {
	Reason pb.Reason
	// Text says why, in English. It can hold what users wrote.
	Text string
}

func (r *Refusal) Error() string {
	return cmp.Or(r.Text, r.Reason.String())
}

// passing reports whether the input may be tried again as it is.
func (r *Refusal) passing() bool {
	return r != nil && r.Reason == pb.Reason_REASON_PAUSED
}

// CloseError says that the server closed the connection, for instance because
// another one with the same token took over.
type CloseError struct {
	Code   pb.CloseCode
	Reason string
}

func (e *CloseError) Error() string {
	return fmt.Sprintf("the server closed the connection with %v: %q", e.Code, e.Reason)
}

// final reports whether the protocol forbids reconnecting unasked.
func (e *CloseError) final() bool {
	return e.Code >= 4000 && e.Code <= 4099
}

// turnsAway reports whether the server is there, but has no place for the client just now.
func (e *CloseError) turnsAway() bool {
	return e.Code == pb.CloseCode_CLOSE_CODE_OVER_LIMIT || e.Code == pb.CloseCode_CLOSE_CODE_UNAVAILABLE
}

// readError turns the library's close error into ours.
func readError(err error) error {
	if closed, ok := errors.AsType[websocket.CloseError](err); ok {
		return &CloseError{Code: pb.CloseCode(closed.Code), Reason: closed.Reason}
	}
	return err
}
