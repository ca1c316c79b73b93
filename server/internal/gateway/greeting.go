package gateway

import (
	"context"
	"errors"
	"time"

	"go.uber.org/zap"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// opensAtOnce makes a rush of clients get in one after another, and not time out together.
const opensAtOnce = 256

// greet reads the Hello and opens its session, or ends the socket and returns nil.
func (s *socket) greet(host Host, in *inbox) Session {
	defer s.contain()
	hello := s.awaitHello(in)
	if hello == nil {
		return nil
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	s.conn.atEnd(cancel)
	defer s.conn.atEnd(nil)
	unavailable := func() { s.Close(pb.CloseCode_CLOSE_CODE_UNAVAILABLE, "the server cannot take clients just now") }
	defer time.AfterFunc(silenceTime, unavailable).Stop()
	for _, places := range []chan struct{}{s.share.opening, s.gateway.opening} {
		select {
		case places <- struct{}{}:
			defer func() { <-places }()
		case <-ctx.Done():
			return nil
		}
	}
	session, err := host.Open(ctx, hello, s)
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

// awaitHello returns the first message, or ends the socket and returns nil.
func (s *socket) awaitHello(in *inbox) *pb.Hello {
	if limit := s.gateway.options.GreetingTime; limit > 0 {
		defer time.AfterFunc(limit, s.closeAsSilent).Stop()
	}
	var first frame
	for first.payload == nil {
		var err error
		if first, err = in.next(); err != nil {
			s.end(endingOf(err))
			return nil
		}
	}
	hello := first.decode(s.conn.encoding).GetHello()
	if hello == nil {
		s.Close(pb.CloseCode_CLOSE_CODE_BAD_GREETING, "the first message must be a Hello")
	}
	return hello
}
