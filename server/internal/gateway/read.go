package gateway

import (
	"errors"
	"time"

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
func (s *socket) greet(host Host) Session {
	frame, err := s.conn.read(s.gateway.options.GreetingTime)
	if err != nil {
		s.conn.endAfterRead(err)
		return nil
	}
	message := frame.decode(s.conn.encoding)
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
		case <-s.conn.ctx.Done():
			return nil
		}
	}
	session, err := host.Open(s.conn.ctx, message.GetHello(), s)
	if err == nil {
		return session
	}
	if closing, ok := errors.AsType[*Closing](err); ok {
		s.Close(closing.Code, closing.Reason)
		return nil
	}
	s.gateway.options.Log.Warn("cannot open a session", zap.String("address", s.conn.address), zap.Error(err))
	unavailable()
	return nil
}

// listen passes messages to the session until the socket ends.
func (s *socket) listen(session Session) {
	defer s.out.contain()
	for corked := false; s.conn.ctx.Err() == nil; {
		frame, err := s.conn.read(silenceTime)
		if errors.Is(err, errTooLarge) {
			session.Refuse(nil, pb.Reason_REASON_TOO_LARGE)
		}
		if err != nil {
			s.conn.endAfterRead(err)
			return
		}
		// If another message is already waiting, one frame answers both. That helps a busy node catch up.
		key := frame.decodeKey()
		corks := key != nil && !corked && s.conn.unread.Buffered() >= frame.payload.Len()
		if corks {
			s.out.cork(true)
		}
		if key != nil {
			s.dispatch(session, key)
			keyMessages.Put(key)
		} else {
			s.aside(func() { s.dispatch(session, frame.decode(s.conn.encoding)) })
		}
		if buffers.Put(frame.payload); corked {
			s.out.cork(false)
		}
		corked = corks
	}
}

// dispatch passes a message to the session. A nil message stands for a frame that cannot be read.
func (s *socket) dispatch(session Session, message *pb.ClientMessage) {
	allowed := s.withinRate()
	switch {
	case message == nil || message.GetHello() != nil:
		session.Refuse(nil, pb.Reason_REASON_MALFORMED)
	case message.GetHeartbeat() != nil:
		s.out.heardEcho(message.GetHeartbeat().GetEcho())
	case message.GetInput() != nil && !allowed:
		session.Refuse(message.GetInput(), pb.Reason_REASON_TOO_FAST)
	case message.GetInput() != nil:
		session.Handle(message.GetInput())
	case message.GetSeed() != nil && allowed:
		session.Seed(message.GetSeed())
	}
}
