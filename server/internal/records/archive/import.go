package archive

import (
	"cmp"
	"io"
	"strings"

	"github.com/rollroom/rollroom/engine"
	"github.com/rollroom/rollroom/engine/record"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/player/names"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/games/variants"
	"github.com/rollroom/rollroom/server/internal/room/stage"
)

// maxRating keeps a made-up number from filling a player's card.
const maxRating = 9999

// Import reads a game in any known format from UTF-8 or UTF-16 JSON, and replays it.
// One of our own records comes back as it is. An error names the cause.
func Import(r io.Reader) (*Game, error) {
	return importWith(r, nil, func(*Variant) error { return nil })
}

// ImportOffered is Import for a server. It also knows the library's games, and takes a
// variant only with the rules of one that is offered, since a stranger's could take long
// to replay. The game comes back with the server's own wording of those rules.
func ImportOffered(r io.Reader, library games.Library, offered variants.List) (*Game, error) {
	return importWith(r, library, func(v *Variant) error { return v.adopt(offered) })
}

func importWith(r io.Reader, library games.Library, admit func(*Variant) error) (game *Game, err error) {
	text, err := readAll(r)
	if err != nil {
		return nil, err
	}
	var head struct{ Source string }
	if limits.Decode(text, &head) == nil && strings.EqualFold(strings.TrimSpace(head.Source), source) {
		game, err = parse(text)
	} else {
		game, err = convert(text)
	}
	if err != nil {
		return nil, err
	}
	game.Source = source
	if v := game.Variant; v != nil {
		v.Definition = strings.TrimPrefix(v.Definition, "\ufeff")
		if err := admit(v); err != nil {
			return nil, err
		}
	}
	game.Players.White.tidy("White")
	game.Players.Black.tidy("Black")
	if _, err := game.Replay(library); err != nil {
		return nil, err
	}
	return game, nil
}

func (p *Player) tidy(unnamed string) {
	p.Name, p.Rating = cmp.Or(names.Salvage(p.Name), unnamed), min(max(p.Rating, 0), maxRating)
}

var scores = [...]string{engine.Ongoing: "*", engine.WhiteWins: "1-0", engine.BlackWins: "0-1", engine.Drawn: "1/2-1/2"}

func convert(text []byte) (*Game, error) {
	foreign, err := record.Parse(text)
	if err != nil {
		return nil, err
	}
	g := &Game{Source: source, Format: Format, Doubling: foreign.Doubling, Result: scores[foreign.Result], Turns: make([]Turn, 0, len(foreign.Turns))}
	g.InitialDFEN, _ = splitDice(foreign.Start.DFEN())
	white, black := foreign.Players[engine.White], foreign.Players[engine.Black]
	g.Players.White, g.Players.Black = Player{Name: white.Name, Rating: white.Rating}, Player{Name: black.Name, Rating: black.Rating}
	first := games.White + pb.Side(foreign.Start.Mover())
	double := func(answer string) {
		g.addEvent(stage.Double, "OFFER", g.nextMover(first))
		g.addEvent(stage.Double, answer, games.Other(g.nextMover(first)))
	}
	for _, told := range foreign.Turns {
		if told.Doubled {
			double("ACCEPT")
		}
		turn := g.addTurn(first, []int{int(told.Dice[0]), int(told.Dice[1]), int(told.Dice[2])})
		for _, action := range told.Actions {
			turn.Moves = append(turn.Moves, action.String())
		}
	}
	ending := endingOfForeign(foreign)
	if g.Termination = terminations[ending]; ending == pb.Ending_ENDING_DOUBLE_DECLINED {
		double("DECLINE")
	}
	return g, nil
}

// endingOfForeign trusts the moves over the file's word for the end.
func endingOfForeign(foreign *record.Record) pb.Ending {
	switch stated := endingOf(foreign.Termination); {
	case foreign.Final.Outcome() == engine.Drawn:
		return pb.Ending_ENDING_NO_PROGRESS
	case foreign.Final.Outcome() != engine.Ongoing:
		return pb.Ending_ENDING_KING_CAPTURED
	case followsFromRules(stated):
		return pb.Ending_ENDING_UNSPECIFIED
	default:
		return stated
	}
}
