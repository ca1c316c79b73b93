package postgres

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
	"google.golang.org/protobuf/proto"

	"github.com/rollroom/rollroom/server/internal/records/finished"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// Put implements finished.Archive. A batch is one transaction, and its first
// statement locks the game's row, so two nodes that put one game take turns.
func (a *Archive) Put(ctx context.Context, game finished.Game) error {
	entry, badEntry := proto.Marshal(game.Entry)
	log, badLog := proto.Marshal(&stored.Log{Events: game.Log})
	if err := errors.Join(badEntry, badLog); err != nil {
		return err
	}
	id, endedAt, public, aborted := game.Entry.GetId(), game.Entry.EndedAt(), game.Entry.Public(), game.Entry.Aborted()
	var batch pgx.Batch
	batch.Queue(`
		INSERT INTO rollroom_games (id, ended_at, public, aborted, entry, log) VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT (id) DO UPDATE SET ended_at = $2, public = $3, aborted = $4, entry = $5, log = $6`,
		id, endedAt, public, aborted, entry, log)
	batch.Queue(`DELETE FROM rollroom_seats WHERE id = $1`, id)
	batch.Queue(`INSERT INTO rollroom_seats (id, player, ended_at, public, aborted) SELECT $1, unnest($2::text[]), $3, $4, $5`,
		id, game.Entry.Players(), endedAt, public, aborted)
	return a.call(ctx, func(ctx context.Context) error { return a.pool.SendBatch(ctx, &batch).Close() })
}

// Get implements finished.Archive.
func (a *Archive) Get(ctx context.Context, id string) (finished.Game, error) {
	games, err := a.query(ctx, `SELECT entry, log FROM rollroom_games WHERE id = $1`, id)
	if err != nil {
		return finished.Game{}, err
	} else if len(games) == 0 {
		return finished.Game{}, finished.ErrNotFound
	}
	return games[0], nil
}

// List implements finished.Archive. Each kind of query has its own text, so that its plan can use a partial index.
func (a *Archive) List(ctx context.Context, query finished.Query) ([]finished.Game, error) {
	const firstPage = ` ORDER BY ended_at DESC, id DESC LIMIT $3`
	selected, wanted := `SELECT entry, NULL::bytea FROM rollroom_games WHERE `, `(ended_at, id) < ($1, $2)`
	if query.Logs {
		selected = `SELECT entry, log FROM rollroom_games WHERE `
	}
	if query.Public {
		wanted += ` AND public`
	} else if query.Counted {
		wanted += ` AND NOT aborted`
	}
	after := query.After.Bound()
	args := []any{time.UnixMilli(after.UnixMs), after.ID, query.Limit}
	if len(query.Players) > 0 { // a page of each id's games, and then the first page of those
		wanted = `id = ANY (ARRAY (
			SELECT seat.id FROM unnest($4::text[]) AS asked (player),
			LATERAL (SELECT id FROM rollroom_seats WHERE player = asked.player AND ` + wanted + firstPage + `) AS seat))`
		args = append(args, query.Players)
	}
	return a.query(ctx, selected+wanted+firstPage, args...)
}

func (a *Archive) query(ctx context.Context, sql string, args ...any) (games []finished.Game, _ error) {
	err := a.call(ctx, func(ctx context.Context) (err error) {
		rows, _ := a.pool.Query(ctx, sql, args...) // the rows carry any error
		games, err = pgx.CollectRows(rows, scanGame)
		return err
	})
	return games, err
}

func scanGame(row pgx.CollectableRow) (finished.Game, error) {
	var rawEntry, rawLog []byte
	if err := row.Scan(&rawEntry, &rawLog); err != nil {
		return finished.Game{}, err
	}
	entry, log := &stored.Entry{}, &stored.Log{}
	err := errors.Join(proto.Unmarshal(rawEntry, entry), proto.Unmarshal(rawLog, log))
	return finished.Game{Entry: entry, Log: log.GetEvents()}, err
}

// Remove implements finished.Archive.
func (a *Archive) Remove(ctx context.Context, id string) error {
	_, err := a.exec(ctx, `DELETE FROM rollroom_games WHERE id = $1`, id)
	return err
}

// Expire implements finished.Archive.
func (a *Archive) Expire(ctx context.Context, before time.Time, limit int) (more bool, _ error) {
	deleted, err := a.exec(ctx, `
		DELETE FROM rollroom_games
		WHERE id = ANY (ARRAY (SELECT id FROM rollroom_games WHERE ended_at < $1 ORDER BY ended_at LIMIT $2))`, before, limit)
	return deleted == limit, err
}

func (a *Archive) exec(ctx context.Context, sql string, args ...any) (rows int, _ error) {
	err := a.call(ctx, func(ctx context.Context) error {
		done, err := a.pool.Exec(ctx, sql, args...)
		rows = int(done.RowsAffected())
		return err
	})
	return rows, err
}
