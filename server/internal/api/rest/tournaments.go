package rest

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net/http"
	"strconv"

	"github.com/danielgtaylor/huma/v2"

	"github.com/rollroom/rollroom/server/internal/api/receipts"
	"github.com/rollroom/rollroom/server/internal/lobby"
	"github.com/rollroom/rollroom/server/internal/lobby/tournament"
	"github.com/rollroom/rollroom/server/internal/lobby/tournament/rules"
	"github.com/rollroom/rollroom/server/internal/lobby/tournament/standings"
	"github.com/rollroom/rollroom/server/internal/room/games/variants"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// Tournaments is the routes that create tournaments, follow them and end them.
type Tournaments struct {
	Service  *tournament.Service
	Lobby    *lobby.Lobby
	Variants variants.List
	Receipts receipts.Book
}

func (t Tournaments) register(r routes) {
	op := func(id, method, path, summary string) huma.Operation {
		return huma.Operation{OperationID: id, Method: method, Path: "/tournaments" + path, Summary: summary, Tags: []string{"Tournaments"}}
	}
	create := op("createTournament", http.MethodPost, "", "Create a tournament, and perhaps a schedule that repeats it")
	create.DefaultStatus = http.StatusCreated
	keyed(r, create, t.create)
	open(r, op("listTournaments", http.MethodGet, "", "List the running and upcoming tournaments, the earliest first"), t.list)
	open(r, op("getTournament", http.MethodGet, "/{id}", "Get a tournament, with a page of its standings"), t.get)
	open(r, op("listTournamentGames", http.MethodGet, "/{id}/games", "List a tournament's ended games, the oldest first"), t.games)
	keyed(r, op("startTournament", http.MethodPost, "/{id}/start", "Start a tournament ahead of its time"), t.directing(t.Service.Start))
	keyed(r, op("cancelTournament", http.MethodPost, "/{id}/cancel", "End a tournament with no winner"), t.directing(t.Service.Cancel))
}

func (t Tournaments) list(ctx context.Context, in *Paging) (*reply[tournamentPage], error) {
	who, list := callerOf(ctx), t.Service.Public
	if who.hasKey {
		list = t.Service.All
	}
	all, err := list(ctx)
	if err != nil {
		return nil, err
	}
	heads, more, err := pageOf("tournaments", all, *in, func(head *stored.TournamentHead) string {
		var earliness int64 // one that waits for its host comes last
		if starts := head.GetStartsUnixMs(); starts > 0 {
			earliness = math.MaxInt64 - starts
		}
		return fmt.Sprintf("%019d/%s", earliness, head.GetId())
	})
	page := tournamentPage{Tournaments: make([]TournamentHead, len(heads)), More: more}
	for i, head := range heads {
		page.Tournaments[i] = headOf(head, who)
	}
	return replyWith(page, err)
}

// tournamentQuery asks for a page of one of a tournament's lists.
type tournamentQuery struct {
	ByID
	Paging
}

// offset returns how many items came before. Places are numbers, as the standings move and the games are only added to.
func (q tournamentQuery) offset(list string) (int, error) {
	place, err := q.place(list)
	if place == "" {
		return 0, err
	}
	offset, err := strconv.ParseUint(place, 10, 31)
	if err != nil {
		return 0, errCursor
	}
	return int(offset), nil
}

// moreFrom returns the cursor of the items from an offset on, if there are any.
func moreFrom(list string, offset, total int) More {
	if offset >= total {
		return More{}
	}
	return moreAfter(list, strconv.Itoa(offset))
}

// shown keeps a caller without a key as far behind as the broadcast.
func (t Tournaments) shown(ctx context.Context, id string) (*standings.Snapshot, error) {
	if callerOf(ctx).hasKey {
		return t.Service.Get(ctx, id)
	}
	return t.Service.ShownTo(ctx, id, tournament.Onlooker)
}

func (t Tournaments) get(ctx context.Context, in *tournamentQuery) (*reply[tournamentDetail], error) {
	offset, err := in.offset("standings")
	if err != nil {
		return nil, err
	}
	found, err := t.shown(ctx, in.ID)
	if err != nil {
		return nil, err
	}
	return replyWith(detailOf(found, offset, in.Limit, callerOf(ctx)), nil)
}

func (t Tournaments) games(ctx context.Context, in *tournamentQuery) (*reply[pairingPage], error) {
	offset, err := in.offset("pairings")
	if err != nil {
		return nil, err
	}
	found, err := t.shown(ctx, in.ID)
	if err != nil {
		return nil, err
	}
	games, err := t.Service.Games(ctx, found, offset, in.Limit)
	page := pairingPage{Games: make([]pairing, len(games)), More: moreFrom("pairings", offset+len(games), tournament.Ended(found))}
	for i, game := range games {
		page.Games[i] = pairingOf(game)
	}
	return replyWith(page, err)
}

// directing makes a handler of one of the operator's acts, which answers with what it has led to.
func (t Tournaments) directing(act func(ctx context.Context, id, by string) error) handler[ByID, reply[TournamentHead]] {
	return func(ctx context.Context, in *ByID) (*reply[TournamentHead], error) {
		if err := act(ctx, in.ID, tournament.Operator); errors.Is(err, rules.ErrOver) || errors.Is(err, rules.ErrTooFew) {
			return nil, huma.Error409Conflict(err.Error())
		} else if err != nil {
			return nil, err
		}
		found, err := t.Service.Get(ctx, in.ID)
		if err != nil {
			return nil, err
		}
		return replyWith(headOf(found.GetHead(), callerOf(ctx)), nil)
	}
}
