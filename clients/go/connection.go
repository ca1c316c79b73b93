package client

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/coder/websocket"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

const (
	handshakeTime  = 5 * time.Second
	credentialTime = 10 * time.Second
	silenceTime    = 15 * time.Second
	closeTime      = time.Second
	// readLimitBytes leaves room for a view in JSON, which has no stated size.
	readLimitBytes = 1 << 20
)

var errSilent = errors.New("the server has been silent for 15 s")

// connection is one socket. The client's goroutine reads it, and from the first
// view on a second one writes to it.
type connection struct {
	client *Client
	socket *websocket.Conn
	ctx    context.Context // its end cuts the socket off
	cut    context.CancelCauseFunc
	writer sync.WaitGroup
	pace   *pace
	viewed bool
}

// connect runs one connection to its end.
func (c *Client) connect(url string) (progress, error) {
	credential, err := c.credential()
	if err != nil {
		return unreached, fmt.Errorf("get a credential: %w", err)
	}
	ctx, cancel := context.WithTimeout(c.lifetime, handshakeTime)
	defer cancel()
	socket, _, err := websocket.Dial(ctx, url, &websocket.DialOptions{ //nolint:bodyclose // the library closes it
		HTTPClient:   c.options.HTTPClient,
		Subprotocols: []string{c.encoding().subprotocol},
	})
	if err != nil {
		return unreached, err
	}
	socket.SetReadLimit(readLimitBytes)

	conn := &connection{client: c, socket: socket}
	conn.ctx, conn.cut = context.WithCancelCause(context.Background())
	defer context.AfterFunc(c.lifetime, conn.hangUp)()
	err = conn.read(credential)
	conn.cut(err)
	_ = socket.CloseNow()
	conn.writer.Wait()

	c.mu.Lock()
	defer c.mu.Unlock()
	if c.state.live = false; !conn.viewed || c.state.answered < c.state.resent {
		return reached, err
	}
	return served, err
}

func (c *Client) credential() (string, error) {
	if c.options.Credential == nil {
		return "", nil
	}
	ctx, cancel := context.WithTimeout(c.lifetime, credentialTime)
	defer cancel()
	return c.options.Credential(ctx)
}

// hangUp says goodbye, without waiting long for the reply.
func (c *connection) hangUp() {
	defer time.AfterFunc(closeTime, func() { c.cut(ErrClosed) }).Stop()
	_ = c.socket.Close(websocket.StatusNormalClosure, "")
}

// read greets the server, and takes in frames until the connection fails.
func (c *connection) read(credential string) error {
	silence := time.AfterFunc(silenceTime, func() { c.cut(errSilent) })
	defer silence.Stop()
	c.greet(credential)
	for {
		_, frame, err := c.socket.Read(c.ctx)
		if c.ctx.Err() != nil {
			return context.Cause(c.ctx)
		}
		if err != nil {
			return readError(err)
		}
		silence.Reset(silenceTime)
		message := new(pb.ServerMessage)
		if err := c.client.encoding().unmarshal(frame, message); err != nil {
			return fmt.Errorf("the server sent a frame that cannot be read: %w", err)
		}
		c.receive(message)
	}
}

func (c *connection) greet(credential string) {
	client := c.client
	client.mu.Lock()
	hello := &pb.Hello{Token: client.state.token, Credential: credential, Run: client.run, Client: client.options.Name, Locale: client.options.Locale, Resume: client.state.resume()}
	client.state.foreseen = cursorIn{sceneOf(client.state.view), client.state.cursor()}
	client.state.resent = client.state.lastSeq()
	client.mu.Unlock()
	c.send(&pb.ClientMessage{Kind: &pb.ClientMessage_Hello{Hello: hello}})
}

func (c *connection) receive(message *pb.ServerMessage) {
	if beat := message.GetHeartbeat(); beat != nil {
		c.pace.count()
		c.send(&pb.ClientMessage{Kind: &pb.ClientMessage_Heartbeat{Heartbeat: beat}})
		return
	}

	client := c.client
	client.mu.Lock()
	client.state.apply(message)
	close(client.changed)
	client.changed = make(chan struct{})
	client.mu.Unlock()

	switch view := message.GetView(); {
	case c.viewed:
		if view.GetWantsSeed() {
			client.wakeWriter()
		}
	case view != nil:
		c.viewed = true
		c.writer.Go(c.write)
	case message.GetWelcome() != nil:
		c.pace = newPace(message.GetWelcome().GetInputsPerSecond())
	}
}

func (c *connection) send(message *pb.ClientMessage) {
	frame, err := c.client.encoding().marshal(message)
	if err != nil {
		c.cut(err)
		return
	}
	c.sendFrame(frame)
}

// sendFrame leaves a failure for the reader to find, which may get a close code with it.
func (c *connection) sendFrame(frame []byte) {
	_ = c.socket.Write(c.ctx, c.client.encoding().frameType, frame)
}
