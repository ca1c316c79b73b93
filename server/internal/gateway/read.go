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

const maxFrameBytes = 4 << 10

var (
	errMalformed = errors.New("the message cannot be read")
	errTooLarge  = errors.New("the message is over 4 KiB")
)

// greet reads the Hello and opens its session, or ends the socket and returns nil.
func (s *socket) greet() Session {
	message, err := s.read(s.gateway.options.GreetingTime)
	if err != nil && !errors.Is(err, errMalformed) {
		s.endAfterRead(err)
		return nil
	}
	if message.GetHello() == nil {
		s.Close(pb.CloseCode_CLOSE_CODE_BAD_GREETING, "the first message must be a Hello")
		return nil
	}

	unavailable := func() { s.Close(pb.CloseCode_CLOSE_CODE_UNAVAILABLE, "the server cannot take clients just now") }
	defer time.AfterFunc(silenceTime, unavailable).Stop()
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
	for s.ctx.Err() == nil {
		message, err := s.read(silenceTime)
		switch {
		case err == nil:
			s.dispatch(session, message)
		case errors.Is(err, errMalformed):
			s.withinRate()
			session.Refuse(nil, pb.Reason_REASON_MALFORMED)
		case errors.Is(err, errTooLarge):
			session.Refuse(nil, pb.Reason_REASON_TOO_LARGE)
			s.endAfterRead(err)
		default:
			s.endAfterRead(err)
		}
	}
}

func (s *socket) dispatch(session Session, message *pb.ClientMessage) {
	allowed := s.withinRate()
	switch kind := message.GetKind().(type) {
	case *pb.ClientMessage_Input:
		if allowed {
			session.Handle(kind.Input)
		} else {
			session.Refuse(kind.Input, pb.Reason_REASON_TOO_FAST)
		}
	case *pb.ClientMessage_Seed:
		if allowed {
			session.Seed(kind.Seed)
		}
	case *pb.ClientMessage_Heartbeat:
		s.heardEcho(kind.Heartbeat.GetEcho())
	case *pb.ClientMessage_Hello:
		session.Refuse(nil, pb.Reason_REASON_MALFORMED)
	}
}

// read waits up to limit for a whole message.
func (s *socket) read(limit time.Duration) (*pb.ClientMessage, error) {
	s.allow(s.wire.SetReadDeadline, limit)
	frameType, payload, err := s.conn.Reader(context.Background())
	if err != nil {
		return nil, err
	}
	buffer := borrowBuffer()
	defer buffers.Put(buffer)
	if _, err := buffer.ReadFrom(io.LimitReader(payload, maxFrameBytes+1)); err != nil {
		return nil, err
	}
	if buffer.Len() > maxFrameBytes {
		return nil, errTooLarge
	}
	message := new(pb.ClientMessage)
	if frameType != s.encoding.frameType || s.encoding.decode(buffer.Bytes(), message) != nil {
		return nil, errMalformed
	}
	return message, nil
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
