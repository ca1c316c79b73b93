package archive

import (
	"context"
	"encoding/hex"
	"errors"
	"math"
	"slices"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/lobby"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/records/replay"
	"github.com/rollroom/rollroom/server/internal/room"
	"github.com/rollroom/rollroom/server/internal/room/fairdice"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/room/table"
	"github.com/rollroom/rollroom/server/internal/room/trainer"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// Why there is no record.
var (
	ErrNotFound   = errors.New("there is no such game")
	ErrUnfinished = errors.New("the game is not over, so its dice are still secret")
)

// Load returns the record of a finished game, without disturbing its room. A game with
// a broadcast delay is unfinished until its spectators have seen its end.
func Load(ctx context.Context, s store.Store, library games.Library, id string) (*Game, error) {
	return LoadFor(ctx, s, library, id, "")
}

// LoadFor is Load for a player, who does not wait for the broadcast of their own game.
func LoadFor(ctx context.Context, s store.Store, library games.Library, id, player string) (*Game, error) {
	log, err := readLog(ctx, s, id)
	if err != nil {
		return nil, err
	}
	if withheld(log) && (player == "" || !slices.Contains(stored.PlayersIn(log), player)) {
		return nil, ErrUnfinished
	}
	return FromLog(library, id, log)
}

// withheld reports whether spectators have yet to see the last play of a log. What
// comes from its settling on is not play, so a rematch does not hide a record again.
func withheld(log []*stored.Event) bool {
	if settled := slices.IndexFunc(log, func(e *stored.Event) bool { return e.GetSettled() != nil }); settled >= 0 {
		log = log[:settled]
	}
	return len(log) > 0 && log[0].GetCreated().GetSetup().Withholds(time.UnixMilli(log[len(log)-1].GetUnixMs()), time.Now())
}

// Turns returns some turns of a game, as table.Past does. It heeds no broadcast delay.
func Turns(ctx context.Context, s store.Store, library games.Library, id string, first, last uint32) ([]*stage.Turn, error) {
	log, err := readLog(ctx, s, id)
	if err != nil {
		return nil, err
	}
	return table.Past(library, log, first, last)
}

// FromLog returns the record of a finished game whose log has been redacted.
func FromLog(library games.Library, id string, log []*stored.Event) (*Game, error) {
	replayed, err := table.Load(library, id, log, 0, time.Time{})
	if err != nil {
		return nil, err
	}
	summary := replayed.Summary()
	if summary.Result == nil {
		return nil, ErrUnfinished
	}
	start, err := library.Start(summary.Setup)
	if err != nil {
		return nil, err
	}
	game := header(summary)
	if secret := log[0].GetCreated().GetSecret(); start.HasDice() {
		game.Fairness = &Fairness{Commitment: fairdice.Commitment(secret), Secret: hex.EncodeToString(secret)}
	}
	game.tell(start, log)
	return game, nil
}

// readLog returns a match's log, less its deleted players.
func readLog(ctx context.Context, s store.Store, id string) ([]*stored.Event, error) {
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
	if trainer.Opens(log) {
		return nil, ErrNotFound
	}
	if err := player.TombstonesIn(s).Redact(ctx, log); errors.Is(err, text.ErrNoGame) {
		return nil, ErrNotFound
	} else if err != nil {
		return nil, err
	}
	return log, nil
}

func header(summary stage.Summary) *Game {
	game := &Game{
		Source: source, Format: Format, ID: summary.ID, EndedAt: EndTime{summary.EndedAt.UTC()},
		Doubling:    summary.Setup.GetDoubling(),
		Result:      replay.Score(summary.Result),
		Termination: terminations[summary.Result.GetEnding()],
		Points:      summary.Points,
		Turns:       []Turn{},
	}
	if variant := summary.Setup.GetVariant(); variant != nil {
		game.Variant = &Variant{variant.GetId(), variant.GetName(), variant.GetDefinition()}
	}
	if control := summary.Setup.GetTimeControl(); control != nil {
		game.TimeControl = &TimeControl{control.GetInitialSeconds(), control.GetIncrementSeconds()}
	}
	seated := func(o *stored.Occupant) Player {
		p := Player{Name: o.GetName(), Bot: o.GetBot() != "" || o.GetProgram()}
		if summary.Setup.GetRated() {
			p.Rating = math.Round(o.GetRating().GetValue())
		}
		return p
	}
	game.Players.White, game.Players.Black = seated(summary.White), seated(summary.Black)
	game.whiteID, game.blackID = summary.White.Owner(), summary.Black.Owner()
	return game
}

// tell adds the turns, offers and seeds of a log.
func (g *Game) tell(start games.Game, log []*stored.Event) {
	var given []int
	if g.InitialDFEN = start.Notation(); g.Variant == nil {
		g.InitialDFEN, given = splitDice(g.InitialDFEN)
	}
	if len(given) > 0 {
		g.Fairness.FirstRollGiven = true
		g.addTurn(start.Mover(), given)
	}
	var offer *pb.Offer
	for _, event := range log {
		switch kind := event.GetKind().(type) {
		case *stored.Event_Rolled:
			g.addTurn(start.Mover(), faces(kind.Rolled.GetFaces()))
			g.noteClocks(event.GetClocks())
		case *stored.Event_Acted:
			if !start.HasDice() {
				g.addTurn(start.Mover(), nil)
			}
			turn := &g.Turns[len(g.Turns)-1]
			turn.Moves = append(turn.Moves, kind.Acted.GetAction())
			g.noteClocks(event.GetClocks())
		case *stored.Event_Offered:
			offer = kind.Offered
			g.addEvent(offer.GetKind(), "OFFER", offer.GetBy())
		case *stored.Event_Answered:
			answer := map[bool]string{true: "ACCEPT", false: "DECLINE"}[kind.Answered.GetAccepted()]
			g.addEvent(offer.GetKind(), answer, games.Other(offer.GetBy()))
		case *stored.Event_Seeded:
			*g.Fairness.Seed(kind.Seeded.GetSide()) = Seed{Text: kind.Seeded.GetText(), ByServer: kind.Seeded.GetByServer()}
		}
	}
}

// sideNames are part of the format of a record.
var sideNames = map[pb.Side]string{games.White: "White", games.Black: "Black"}

// nextMover returns whose turn follows those so far, given who had the first.
func (g *Game) nextMover(first pb.Side) pb.Side {
	if len(g.Turns)%2 == 1 {
		return games.Other(first)
	}
	return first
}

func (g *Game) addTurn(first pb.Side, dice []int) *Turn {
	g.Turns = append(g.Turns, Turn{Number: len(g.Turns) + 1, Side: sideNames[g.nextMover(first)], Dice: dice, Moves: []string{}})
	return &g.Turns[len(g.Turns)-1]
}

func (g *Game) noteClocks(clocks *stored.Clocks) {
	if clocks != nil {
		g.Turns[len(g.Turns)-1].Clocks = &Clocks{clocks.GetWhiteMs(), clocks.GetBlackMs()}
	}
}

func (g *Game) addEvent(kind pb.OfferKind, step string, actor pb.Side) {
	colour := map[pb.Side]string{games.White: "w", games.Black: "b"}[actor]
	switch kind {
	case stage.Double:
		g.Events = append(g.Events, Event{len(g.Turns) + 1, "DOUBLE_" + step, colour})
	case stage.Draw:
		g.Events = append(g.Events, Event{len(g.Turns), "DRAW_" + step, colour})
	default: // a rematch is no part of the game
	}
}
