package gateway

import (
	"context"
	"fmt"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// Host gives a session to each client that has greeted.
type Host interface {
	// Open starts a session. A *Closing error closes the socket with its code,
	// and any other with UNAVAILABLE. ctx ends when Open returns or the socket starts
	// to close, which it does if Open takes 15 s.
	Open(ctx context.Context, hello *pb.Hello, peer Peer) (Session, error)
}

// Closing is an error that names the code with which to close a socket.
type Closing struct {
	Code   pb.CloseCode
	Reason string
}

func (c *Closing) Error() string {
	return fmt.Sprintf("%v: %s", c.Code, c.Reason)
}

// Peer is a session's handle on its socket. No method waits for the client, and
// all are safe from any goroutine, also during Open and after the end.
type Peer interface {
	// Wake says that there may be frames. The gateway then calls Session.Next
	// until it returns nil, perhaps before Wake returns. Open's return counts as a Wake.
	Wake()
	// Close sends the frames that the session still has, and then the code with
	// up to 123 bytes of the reason. Only the first call counts.
	Close(code pb.CloseCode, reason string)
	// Address is the client's IP address, or for IPv6 its /64, for limits.
	Address() string
	// BaseURL is how the client reached the server, such as http://192.168.1.5:8080.
	BaseURL() string
	// Binary reports whether frames are binary protobuf, and not JSON.
	Binary() bool
	// Lag is the round trip of the last heartbeat that came back, or 0.
	Lag() time.Duration
}

// Session is the server's side of one socket. Handle, Seed and Refuse run
// one at a time, and may block for a few
// seconds. Next runs beside them. A panic in any method closes this socket only.
type Session interface {
	// Handle deals with an input, which is reused once it returns.
	Handle(input *pb.Input)
	// Seed takes the player's share in the dice.
	Seed(seed *pb.Seed)
	// Refuse answers an input that is TOO_FAST, or with a nil input a frame
	// that is MALFORMED or TOO_LARGE.
	Refuse(input *pb.Input, reason pb.Reason)
	// Next returns the next frame, the first being the Welcome, or nil if there
	// is none now. It is never called concurrently, and the gateway reads the
	// message until the next call.
	Next() *pb.ServerMessage
	// Close is called once, after every other call has returned.
	Close()
}
