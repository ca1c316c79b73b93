package race

import "github.com/rollroom/rollroom/server/game"

// WithDice returns a race in which a runner moves only if the first die shows more than 2.
func WithDice(id string) game.Rules {
	rules := Rules(id, nil)
	start := rules.Start
	rules.Start = func(text string) (game.Position, error) {
		p, err := start(text)
		if err != nil {
			return nil, err
		}
		return rolling{Position: p.(Position)}, nil
	}
	return rules
}

type rolling struct {
	Position
	die   byte
	spent bool
}

func (r rolling) playable() bool  { return r.die > 2 && !r.spent }
func (r rolling) NeedsRoll() bool { return r.die == 0 }

func (r rolling) Roll(faces [3]byte) (game.Position, error) {
	return rolling{Position: r.Position, die: faces[0]}, nil
}

func (r rolling) Dice() []game.Die {
	if r.NeedsRoll() {
		return nil
	}
	return []game.Die{{Face: '0' + r.die, Spent: r.spent, Playable: r.playable()}}
}

func (r rolling) Moves() []game.Move {
	if !r.playable() {
		return nil
	}
	return r.Position.Moves()
}

func (r rolling) Play(name string) (game.Position, error) {
	next, err := r.Position.Play(name)
	if err != nil {
		return nil, err
	}
	r.Ranks, r.spent = next.(Position).Ranks, true
	return r, nil
}

func (r rolling) EndTurn() (game.Position, error) {
	r.Side = r.Side.Other()
	return rolling{Position: r.Position}, nil
}
