package table

import (
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

const (
	phraseGap  = 5 * time.Second // between two from one seat
	maxPhrases = 20              // from one seat, while the table stays loaded
	// phraseLife is how long a phrase stays in new scenes. It needs no alarm, as it may well stand until the next.
	phraseLife = 10 * time.Second
)

var (
	errPhraseGap   = text.Refuse(pb.Reason_REASON_TOO_FAST, "refusal.phrase_gap")
	errPhraseCount = text.Refuse(pb.Reason_REASON_TOO_FAST, "refusal.phrase_count")
)

// speech is what one seat has said. It is not stored.
type speech struct {
	last  stage.Phrase
	at    time.Time
	count int
}

func (s *speech) say(phrase int, now time.Time) error {
	switch {
	case phrase < 1 || phrase > int(stage.LastPhrase):
		return text.ErrMalformed
	case s.count >= maxPhrases:
		return errPhraseCount
	case now.Sub(s.at) < phraseGap:
		return errPhraseGap
	}
	*s = speech{stage.Phrase(phrase), now, s.count + 1}
	return nil
}

func (s *speech) showing(now time.Time) stage.Phrase {
	if now.Sub(s.at) >= phraseLife {
		return 0
	}
	return s.last
}

func (t *Table) say(side pb.Side, phrase int, now time.Time) error {
	if !t.match.online() || t.match.phase() == pb.Phase_PHASE_WAITING {
		return stage.ErrNotNow
	}
	err := t.match.seat(side).speech.say(phrase, now)
	if err == nil {
		t.surface.Redraw()
	}
	return err
}
