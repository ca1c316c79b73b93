package record

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/rollroom/rollroom/engine"
	"github.com/rollroom/rollroom/internal/jsonfile"
)

// turnList covers three shapes of file at once: an analytics export
// (snake_case), a play server's history (camelCase), and a bare list of turns.
type turnList struct {
	InitialFEN  string                      `json:"initial_fen"`
	InitialDFEN string                      `json:"initialDfen"`
	Turns       []jsonfile.Part[listedTurn] `json:"turns"`
	Final       string                      `json:"final"`
	Mode        loose                       `json:"mode"`
	Result      loose                       `json:"result"`
	Termination loose                       `json:"termination"`
	Events      []listedEvent               `json:"events"`

	White   listedPlayer                        `json:"white_player"`
	Black   listedPlayer                        `json:"black_player"`
	Players struct{ White, Black listedPlayer } `json:"players"`
}

type listedTurn struct {
	Dice        []loose  `json:"dice"`
	Moves       []string `json:"moves"`
	SnakeNumber loose    `json:"turn_number"`
	CamelNumber loose    `json:"turnNumber"`
	SnakeColor  string   `json:"active_color"`
	CamelColor  string   `json:"activeColor"`
	FENAfter    string   `json:"fenAfter"`
}

type listedEvent struct {
	Turn  loose `json:"turn_number"`
	Type  loose `json:"event_type"`
	Actor loose `json:"actor_color"`
}

func (l *turnList) record() (_ *Record, err error) {
	r := &Record{
		Start:       engine.NewGame(),
		Players:     [2]Player{cmp.Or(l.White.player(), l.Players.White.player()), cmp.Or(l.Black.player(), l.Players.Black.player())},
		Doubling:    l.Mode.lower() == "x2",
		Termination: l.Termination.lower(),
		final:       l.Final,
	}
	if dfen := cmp.Or(l.InitialFEN, l.InitialDFEN); dfen != "" {
		if r.Start, err = engine.ParseDFEN(dfen); err != nil {
			return nil, fmt.Errorf("start position: %w", err)
		}
	}
	if r.Result, err = l.Result.result(); err != nil {
		return nil, err
	}
	r.Turns = slices.Grow(r.Turns, len(l.Turns))
	for i, part := range l.Turns {
		t, err := readTurn(part)
		if err != nil {
			return nil, fmt.Errorf("turn %d: %w", i+1, err)
		}
		t.number = cmp.Or(t.number, i+1)
		r.Turns = append(r.Turns, t)
	}
	for _, event := range l.Events {
		r.addEvent(event)
	}
	return r, nil
}

func readTurn(part jsonfile.Part[listedTurn]) (Turn, error) {
	var listed listedTurn
	if err := part.Decode(&listed); err != nil {
		return Turn{}, err
	}
	t := Turn{after: listed.FENAfter, number: int(cmp.Or(listed.SnakeNumber, listed.CamelNumber).number())}
	if len(listed.Dice) != len(t.Dice) {
		return Turn{}, fmt.Errorf("a roll has three dice, not %d", len(listed.Dice))
	}
	for i, die := range listed.Dice {
		face := die.number()
		if t.Dice[i] = engine.Kind(face); face < 1 || face > 6 || float64(t.Dice[i]) != face {
			return Turn{}, fmt.Errorf("a die shows 1 to 6, not %.24q", die)
		}
	}
	for _, move := range listed.Moves {
		action, err := engine.ParseAction(loose(move).lower())
		if err != nil {
			return Turn{}, err
		}
		t.Actions = append(t.Actions, action)
	}
	if color := loose(cmp.Or(listed.SnakeColor, listed.CamelColor)); color != "" {
		if t.mover = color.side(); t.mover == nil {
			return Turn{}, fmt.Errorf("the active colour is w, b, White or Black, not %.24q", color)
		}
	}
	return t, nil
}

// addEvent keeps the answers to doubles. An accepted one belongs before the
// offerer's first roll from the event's turn on.
func (r *Record) addEvent(event listedEvent) {
	answer, isDouble := strings.CutPrefix(event.Type.lower(), "double_")
	r.Doubling = r.Doubling || isDouble
	switch {
	case isDouble && answer == "decline":
		r.Termination = doubleDeclined
	case isDouble && answer == "accept":
		at := sort.Search(len(r.Turns), func(i int) bool { return r.Turns[i].number >= int(event.Turn.number()) })
		if accepter := event.Actor.side(); accepter != nil && *accepter == r.moverOf(at) {
			at++
		}
		if at < len(r.Turns) {
			r.Turns[at].Doubled = true
		}
	}
}
