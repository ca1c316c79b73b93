package conform

import (
	"context"
	"encoding/json"
	"errors"
	"regexp"
	"time"

	"github.com/coder/websocket"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

const (
	binaryProtocol = "rollroom.v1"
	jsonProtocol   = "rollroom.v1+json"
	maxFrameBytes  = 4 << 10
	restarting     = pb.CloseCode_CLOSE_CODE_RESTARTING
	// unknownValue is in no enum.
	unknownValue = 9876
)

// link is one socket of the client.
type link struct {
	socket *websocket.Conn
	url    string
	heard  chan frame // closed when the socket is
	ctx    context.Context
	cancel context.CancelFunc
}

// frame is a message, or why one could not be read.
type frame struct {
	*pb.ClientMessage
	err error
}

func newLink(socket *websocket.Conn, url string) *link {
	l := &link{socket: socket, url: url, heard: make(chan frame, 64)}
	l.ctx, l.cancel = context.WithCancel(context.Background())
	socket.SetReadLimit(maxFrameBytes)
	go l.read()
	return l
}

func (l *link) frameType() websocket.MessageType {
	if l.socket.Subprotocol() == jsonProtocol {
		return websocket.MessageText
	}
	return websocket.MessageBinary
}

func (l *link) read() {
	defer close(l.heard)
	for {
		kind, payload, err := l.socket.Read(l.ctx)
		f := frame{ClientMessage: &pb.ClientMessage{}}
		switch {
		case errors.Is(err, websocket.ErrMessageTooBig):
			f.err = errors.New("it is over 4 KiB")
		case err != nil:
			return
		case kind != l.frameType():
			f.err = errors.New("it is text where the subprotocol is binary, or the reverse")
		case kind == websocket.MessageText:
			f.err = protojson.Unmarshal(payload, f.ClientMessage) // strictly, to catch a misspelt field
		default:
			f.err = proto.Unmarshal(payload, f.ClientMessage)
		}
		select {
		case l.heard <- f:
		case <-l.ctx.Done():
			return
		}
	}
}

// send leaves a failure for the reader to find.
func (l *link) send(message *pb.ServerMessage) {
	marshal := proto.Marshal
	if l.frameType() == websocket.MessageText {
		marshal = protojson.Marshal
	}
	payload, _ := marshal(message)
	l.write(payload)
}

var unknownInJSON = regexp.MustCompile(`:9876\b`)

// sendFromTheFuture adds what a later release might: a field in the message and in its view, and names for unknownValue.
func (l *link) sendFromTheFuture(message *pb.ServerMessage) {
	if l.frameType() == websocket.MessageBinary {
		field := protowire.AppendString(protowire.AppendTag(nil, 999, protowire.BytesType), "later")
		if message.ProtoReflect().SetUnknown(field); message.GetView() != nil {
			message.GetView().ProtoReflect().SetUnknown(field)
		}
		l.send(message)
		return
	}
	var fields map[string]any
	payload, _ := protojson.Marshal(message)
	_ = json.Unmarshal(payload, &fields)
	fields["later"] = map[string]any{"list": []int{1}}
	if view, ok := fields["view"].(map[string]any); ok {
		view["later"] = true
	}
	payload, _ = json.Marshal(fields)
	l.write(unknownInJSON.ReplaceAll(payload, []byte(`:"LATER"`)))
}

func (l *link) write(payload []byte) {
	ctx, cancel := context.WithTimeout(l.ctx, replyTime)
	defer cancel()
	_ = l.socket.Write(ctx, l.frameType(), payload)
}

// close waits only briefly for the client's part in the closing.
func (l *link) close(code pb.CloseCode) {
	defer time.AfterFunc(time.Second, l.cancel).Stop()
	_ = l.socket.Close(websocket.StatusCode(code), "a test")
	l.cancel()
}

// cut ends the socket with no close frame, as a broken network does.
func (l *link) cut() {
	l.cancel()
	_ = l.socket.CloseNow()
}
