package gateway

import (
	"errors"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// listen passes messages to the session until the socket has ended, or has parked.
func (s *socket) listen(in *inbox) (parked bool) {
	defer s.contain()
	for s.conn.ended() == nil {
		if s.watched && in.empty() {
			if s.conn.park() {
				return true
			}
		} else if err := s.takeMessages(in); err != nil {
			if errors.Is(err, errTooLarge) {
				s.session.Refuse(nil, pb.Reason_REASON_TOO_LARGE)
			}
			s.end(endingOf(err))
		}
	}
	return false
}

// takeMessages deals with a message. If that is a key and another is already
// waiting, it takes both, and one frame answers them. That helps a busy node catch up.
func (s *socket) takeMessages(in *inbox) error {
	first, err := in.next()
	if err != nil || first.payload == nil {
		return err
	}
	key := first.decodeKey()
	if key == nil || in.unread.Buffered() < first.payload.Len() {
		s.take(first, key)
		return nil
	}
	s.out.cork(true)
	defer s.out.cork(false)
	s.take(first, key)
	second, err := in.next()
	if err == nil && second.payload != nil && s.conn.ended() == nil {
		s.take(second, second.decodeKey())
	}
	return err
}

// take deals with a frame, given its key if it holds one.
func (s *socket) take(f frame, key *pb.ClientMessage) {
	s.pulse.hearing()
	defer s.pulse.heard()
	if key != nil {
		defer keyMessages.Put(key)
		s.dispatch(key)
	} else if beat := f.decodeHeartbeat(); beat != nil {
		defer echoMessages.Put(beat)
		s.dispatch(beat)
	} else {
		s.dispatch(f.decode(s.conn.encoding))
	}
}

// dispatch passes a message to the session. A nil message stands for a frame that cannot be read.
func (s *socket) dispatch(message *pb.ClientMessage) {
	allowed := s.withinRate()
	switch {
	case message == nil || message.GetHello() != nil:
		s.session.Refuse(nil, pb.Reason_REASON_MALFORMED)
	case message.GetHeartbeat() != nil:
		s.pulse.heardEcho(message.GetHeartbeat().GetEcho())
	case message.GetInput() != nil && !allowed:
		s.session.Refuse(message.GetInput(), pb.Reason_REASON_TOO_FAST)
	case message.GetInput() != nil:
		s.session.Handle(message.GetInput())
	case message.GetSeed() != nil && allowed:
		s.session.Seed(message.GetSeed())
	}
}
