// Package archive turns a finished game's log into its public record, and
// reads and checks such a record.
package archive

import (
	"context"
	"encoding/hex"
	"errors"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/fairdice"
	"github.com/rollroom/rollroom/server/internal/lobby"
	"github.com/rollroom/rollroom/server/internal/phrase"
	"github.com/rollroom/rollroom/server/internal/room"
	"github.com/rollroom/rollroom/server/internal/rules"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/table"
)

// Format is the version of the records that this package writes.
const Format = 1

// Why there is no record.
var (
	ErrNotFound   = errors.New("there is no such game")
	ErrUnfinished = errors.New("the game is not over, so its dice are still secret")
)

// Game is a record, in the JSON shape that other Dice Chess tools read as a turn list.
type Game struct {
	Format      int    `json:"format"`
	ID          string `json:"id"`
	InitialDFEN string `json:"initialDfen"`
	Players     struct {
		White Player `json:"white"`
		Black Player `json:"black"`
	} `json:"players"`
	Result      string    `json:"result"`
	Termination string    `json:"termination"`
	Points      uint32    `json:"points,omitempty"`
	Turns       []Turn    `json:"turns"`
	Fairness    *Fairness `json:"fairness"`
}

// Player is who sat in a seat.
type Player struct {
	Name   string `json:"name"`
	Bot    bool   `json:"bot,omitempty"`
	Rating int    `json:"rating,omitempty"`
}

// Turn is a roll and its actions.
type Turn struct {
	Number int      `json:"turnNumber"`
	Side   string   `json:"activeColor"`
	Dice   []int    `json:"dice"`
	Moves  []string `json:"moves"`
}

// Fairness is all that the rolls follow from.
type Fairness struct {
	Commitment string `json:"commitment"`
	Secret     string `json:"serverSeed"`
	White      Seed   `json:"white"`
	Black      Seed   `json:"black"`
	// FirstRollGiven is set if the first roll came with the starting position.
	FirstRollGiven bool `json:"firstRollGiven,omitempty"`
}

// Seed is a seat's share in the dice.
type Seed struct {
	Text     string `json:"seed"`
	ByServer bool   `json:"byServer,omitempty"`
}

var terminations = map[pb.Ending]string{
	pb.Ending_ENDING_KING_CAPTURED:   "king_captured",
	pb.Ending_ENDING_RESIGNED:        "resign",
	pb.Ending_ENDING_NO_PROGRESS:     "no_progress",
	pb.Ending_ENDING_TIMEOUT:         "timeout",
	pb.Ending_ENDING_AGREED:          "draw_agreement",
	pb.Ending_ENDING_DOUBLE_DECLINED: "double_declined",
	pb.Ending_ENDING_ABANDONED:       "abandoned",
	pb.Ending_ENDING_ABORTED:         "aborted",
}

// Load returns the record of a finished game, without disturbing its room.
func Load(ctx context.Context, s store.Store, id string) (*Game, error) {
	if !lobby.IsID(id) {
		return nil, ErrNotFound
	}
	entries, err := s.Read(ctx, id)
	if errors.Is(err, store.ErrNotFound) {
		return nil, ErrNotFound
	} else if err != nil {
		return nil, err
	}
	log, err := room.Decode(entries)
	if err != nil {
		return nil, err
	}
	replayed, err := table.Load(id, log, 0, time.Time{})
	if err != nil {
		return nil, err
	}
	summary := replayed.Summary()
	if summary.Result == nil {
		return nil, ErrUnfinished
	}
	game := header(summary, log[0].GetCreated().GetSecret())
	return game, game.addTurns(summary.Setup.GetPosition(), log)
}

func header(summary table.Summary, secret []byte) *Game {
	game := &Game{
		Format:      Format,
		ID:          summary.ID,
		Result:      map[pb.Side]string{rules.White: "1-0", rules.Black: "0-1", rules.Nobody: "1/2-1/2"}[summary.Result.GetWinner()],
		Termination: terminations[summary.Result.GetEnding()],
		Points:      summary.Points,
		Turns:       []Turn{},
		Fairness:    &Fairness{Commitment: fairdice.Commitment(secret), Secret: hex.EncodeToString(secret)},
	}
	if summary.Result.GetEnding() == pb.Ending_ENDING_ABORTED {
		game.Result = "*"
	}
	player := func(o *stored.Occupant) Player {
		p := Player{Name: o.GetName(), Bot: o.GetBot() != ""}
		if summary.Setup.GetRated() {
			p.Rating = int(o.GetRating().GetValue() + 0.5)
		}
		return p
	}
	game.Players.White, game.Players.Black = player(summary.White), player(summary.Black)
	return game
}

func (g *Game) addTurns(position string, log []*stored.Event) error {
	start, err := rules.DiceChess(position)
	if err != nil {
		return err
	}
	side := start.Mover()
	roll := func(dice []int) {
		g.Turns = append(g.Turns, Turn{Number: len(g.Turns) + 1, Side: phrase.Side(side).GetText(), Dice: dice, Moves: []string{}})
		side = rules.Other(side)
	}
	var given []int
	if g.InitialDFEN, given = splitDice(start.Notation()); len(given) > 0 {
		g.Fairness.FirstRollGiven = true
		roll(given)
	}
	for _, event := range log {
		switch kind := event.GetKind().(type) {
		case *stored.Event_Rolled:
			roll(faces(kind.Rolled.GetFaces()))
		case *stored.Event_Acted:
			turn := &g.Turns[len(g.Turns)-1]
			turn.Moves = append(turn.Moves, kind.Acted.GetAction())
		case *stored.Event_Seeded:
			*g.Fairness.Seed(kind.Seeded.GetSide()) = Seed{Text: kind.Seeded.GetText(), ByServer: kind.Seeded.GetByServer()}
		}
	}
	return nil
}
