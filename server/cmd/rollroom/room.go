package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/api/inspect"
	"github.com/rollroom/rollroom/server/internal/lobby"
	"github.com/rollroom/rollroom/server/internal/node"
	"github.com/rollroom/rollroom/server/internal/records/finished"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

const roomPatience = 10 * time.Second

var errOver = errors.New("that game is already over")

type roomCommand struct {
	Show roomShowCommand `cmd:"" help:"Print a room's state and its log as JSON."`
	End  roomEndCommand  `cmd:"" help:"Abort a room's game, unrated."`
}

type roomFlags struct {
	storeFlags
	archiveFlag
	Game string `arg:"" help:"The game's id, or its code."`
}

func (f roomFlags) withRoom(ctx context.Context, use func(ctx context.Context, s store.Store, bus store.Bus, id string) error) error {
	ctx, cancel := context.WithTimeout(ctx, roomPatience)
	defer cancel()
	options, closeArchive, err := f.openArchive(ctx)
	if err != nil {
		return err
	}
	defer closeArchive()
	err = f.withExisting(ctx, func(s store.Store, bus store.Bus) (err error) {
		id := strings.ReplaceAll(f.Game, " ", "") // a TV shows a code in two halves
		if !lobby.IsID(id) {
			if id, err = lobby.New(s, nil).Find(ctx, id); err != nil {
				return err
			}
		}
		return use(ctx, finished.New(s, options).Logs(), bus, id)
	})
	if errors.Is(err, store.ErrNotFound) || errors.Is(err, text.ErrNoGame) {
		return f.noSuchGame()
	}
	return err
}

func (f roomFlags) noSuchGame() error {
	if f.Archive == "" {
		return fmt.Errorf("this store has no game %q; if finished games move to PostgreSQL, add --archive", f.Game)
	}
	return fmt.Errorf("this store and its archive have no game %q", f.Game)
}

type roomShowCommand struct{ roomFlags }

// Run prints a room.
func (c *roomShowCommand) Run(ctx context.Context, std streams) error {
	return c.withRoom(ctx, func(ctx context.Context, s store.Store, _ store.Bus, id string) error {
		room, err := inspect.Load(ctx, s, id)
		if err != nil {
			return err
		}
		out := json.NewEncoder(std.out)
		out.SetIndent("", "  ")
		return out.Encode(room)
	})
}

type roomEndCommand struct{ roomFlags }

// Run joins the cluster for a moment, so that the room's own node ends the game and its viewers see that at once.
func (c *roomEndCommand) Run(ctx context.Context, std streams) error {
	return c.withRoom(ctx, func(ctx context.Context, s store.Store, bus store.Bus, id string) error {
		if _, err := s.Holder(ctx, id); errors.Is(err, store.ErrNotFound) { // only a finished game leaves the store
			_, err := s.Read(ctx, id)
			return cmp.Or(err, errOver)
		}
		keepAll := finished.Options{Keep: finished.ForEver} // only the server knows how long games are kept
		n, err := node.Start(ctx, s, node.Options{Bus: bus, Log: zap.NewNop(), Finished: keepAll})
		if err != nil {
			return err
		}
		defer n.Close()
		if err := n.Abort(ctx, id); errors.Is(err, stage.ErrNotNow) {
			return errOver
		} else if errors.Is(err, games.ErrMissing) {
			return explainMissingRules(ctx, s, id)
		} else if err != nil {
			return err
		}
		_, err = fmt.Fprintf(std.out, "Aborted %s.\n", id)
		return err
	})
}

// explainMissingRules names the game of a room that only its own server can load.
func explainMissingRules(ctx context.Context, s store.Store, id string) error {
	room, err := inspect.Load(ctx, s, id)
	if err != nil {
		return err
	}
	return fmt.Errorf("the game was not ended: %s", room.Fault)
}
