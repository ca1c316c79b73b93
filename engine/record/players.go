package record

import (
	"cmp"

	"github.com/rollroom/rollroom/internal/jsonfile"
)

// seat is what a turn list says of a player. A tool may well give a player several names
// and ratings, which change no move, so one is chosen and none is refused.
type seat struct {
	username, name string
	// ratingInGame stands beside the player, whose own may be a later one.
	ratingInGame, rating float64
}

// read takes a name, or an object with one.
func (s *seat) read(v jsonfile.Value) error {
	if !v.IsObject() {
		name, err := v.Text()
		s.name = cmp.Or(s.name, name)
		return err
	}
	return readFields(v, playerFields, func(m meaning, f jsonfile.Field) error {
		text, err := looseOf(f.Value)
		switch m {
		case userName:
			s.username = cmp.Or(s.username, string(text))
		case shownName:
			s.name = cmp.Or(s.name, string(text))
		default:
			s.rating = cmp.Or(s.rating, text.number())
		}
		return err
	})
}

func (s *seat) player() Player {
	return Player{Name: cmp.Or(s.username, s.name), Rating: cmp.Or(s.ratingInGame, s.rating)}
}
