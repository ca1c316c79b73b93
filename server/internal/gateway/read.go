package gateway

import (
	"context"
	"errors"
	"io"
	"os"
	"time"

	"github.com/coder/websocket"
	"go.uber.org/zap"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

const (
	maxFrameBytes = 4 << 10
	// opensAtOnce makes a rush of clients get in one after another, and not time out together.
	opensAtOnce = 256
)

var errTooLarge = errors.New("the message is over 4 KiB")

// greet reads the Hello and opens its session, or ends the socket and returns nil.
func (s *socket) greet() Session {
	frame, err := s.read(s.gateway.options.GreetingTime)
	if err != nil {
		s.endAfterRead(err)
		return nil
	}
	message := frame.decode(s.encoding)
	buffers.Put(frame.payload)
	if message.GetHello() == nil {
		s.Close(pb.CloseCode_CLOSE_CODE_BAD_GREETING, "the first message must be a Hello")
		return nil
	}

	unavailable := func() { s.Close(pb.CloseCode_CLOSE_CODE_UNAVAILABLE, "the server cannot take clients just now") }
	defer time.AfterFunc(silenceTime, unavailable).Stop()
	for _, places := range []chan struct{}{s.share.opening, s.gateway.opening} {
		select {
		case places <- struct{}{}:
			defer func() { <-places }()
		case <-s.ctx.Done():
			return nil
		}
	}
	session, err := s.gateway.host.Open(s.ctx, message.GetHello(), s)
	if err == nil {
		return session
	}
	if closing, ok := errors.AsType[*Closing](err); ok {
		s.Close(closing.Code, closing.Reason)
		return nil
	}
	s.gateway.options.Log.Warn("cannot open a session", zap.String("address", s.address), zap.Error(err))
	unavailable()
	return nil
}

// listen passes messages to the session until the socket ends.
func (s *socket) listen(session Session) {
	defer s.contain()
	for corked := false; s.ctx.Err() == nil; {
		frame, err := s.read(silenceTime)
		if errors.Is(err, errTooLarge) {
			session.Refuse(nil, pb.Reason_REASON_TOO_LARGE)
		}
		if err != nil {
			s.endAfterRead(err)
			return
		}
		// A key with the next already behind it shares that one's frame, which helps a busy node catch up.
		key := frame.decodeKey()
		corks := key != nil && !corked && s.unread.Buffered() >= frame.payload.Len()
		if corks {
			s.cork(true)
		}
		if key != nil {
			s.dispatch(session, key)
			keyMessages.Put(key)
		} else {
			s.aside(func() { s.dispatch(session, frame.decode(s.encoding)) })
		}
		if buffers.Put(frame.payload); corked {
			s.cork(false)
		}
		corked = corks
	}
}

// dispatch takes nil for a frame that cannot be read.
func (s *socket) dispatch(session Session, message *pb.ClientMessage) {
	allowed := s.withinRate()
	switch {
	case message == nil || message.GetHello() != nil:
		session.Refuse(nil, pb.Reason_REASON_MALFORMED)
	case message.GetHeartbeat() != nil:
		s.heardEcho(message.GetHeartbeat().GetEcho())
	case message.GetInput() != nil && !allowed:
		session.Refuse(message.GetInput(), pb.Reason_REASON_TOO_FAST)
	case message.GetInput() != nil:
		session.Handle(message.GetInput())
	case message.GetSeed() != nil && allowed:
		session.Seed(message.GetSeed())
	}
}

// read waits up to limit for a whole frame, whose payload is a borrowed buffer.
func (s *socket) read(limit time.Duration) (frame, error) {
	s.allow(s.wire.SetReadDeadline, limit)
	frameType, payload, err := s.conn.Reader(context.Background())
	if err != nil {
		return frame{}, err
	}
	buffer := borrowBuffer()
	if _, err := buffer.ReadFrom(io.LimitReader(payload, maxFrameBytes+1)); err != nil {
		return frame{}, err
	}
	if buffer.Len() > maxFrameBytes {
		return frame{}, errTooLarge
	}
	return frame{payload: buffer, binary: frameType == websocket.MessageBinary, expected: frameType == s.encoding.frameType}, nil
}

func (s *socket) endAfterRead(err error) {
	switch {
	case errors.Is(err, errTooLarge):
		s.end(websocket.StatusMessageTooBig, err.Error())
	case errors.Is(err, os.ErrDeadlineExceeded):
		s.Close(pb.CloseCode_CLOSE_CODE_SILENT, "nothing was heard in time")
	default:
		s.end(dropped, err.Error())
	}
}
