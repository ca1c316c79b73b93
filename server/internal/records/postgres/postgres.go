// Package postgres is the archive of finished games in PostgreSQL.
package postgres

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

const (
	// callLimit bounds a whole call, with its wait for a connection.
	callLimit = 3 * time.Second
	// connectLimit frees the place in the pool of a connection that gets no answer.
	connectLimit = 5 * time.Second
)

// errURL never quotes the URL, nor the parser's reason, as either can hold the password.
var errURL = errors.New("the archive must be a URL such as postgres://user:password@host:5432/database, " +
	"with valid options and with any of / ? # % @ in the password percent-encoded")

// Archive is a [finished.Archive]. It must be closed.
type Archive struct {
	pool     *pgxpool.Pool
	migrated atomic.Bool
}

// Open returns the archive at a URL. It does not connect, and so succeeds while
// PostgreSQL is down: the first call that reaches it runs the migrations.
func Open(address string) (*Archive, error) {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme != "postgres" && parsed.Scheme != "postgresql" || parsed.Opaque != "" || spillsPassword(parsed) {
		return nil, errURL
	}
	config, err := pgxpool.ParseConfig(address)
	if err != nil {
		return nil, errURL
	}
	config.ConnConfig.ConnectTimeout = cmp.Or(config.ConnConfig.ConnectTimeout, connectLimit)
	pool, err := pgxpool.NewWithConfig(context.Background(), config)
	if err != nil {
		return nil, errURL
	}
	return &Archive{pool: pool}, nil
}

// spillsPassword reports whether a bare / ? or # has made the rest of a password into a part that errors name.
func spillsPassword(address *url.URL) bool {
	firstOption, _, _ := strings.Cut(address.RawQuery, "=")
	return strings.Contains(address.EscapedPath()+firstOption+address.Fragment, "@")
}

// Migrate creates or updates the tables, unless this archive has done so. Every other call does it too.
func (a *Archive) Migrate(ctx context.Context) error {
	return a.call(ctx, func(context.Context) error { return nil })
}

// call runs do within the time limit, on a schema that is up to date.
func (a *Archive) call(ctx context.Context, do func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, callLimit)
	defer cancel()
	if !a.migrated.Load() {
		// At a stricter level, a node that has waited for the lock would not see what its holder did.
		err := pgx.BeginTxFunc(ctx, a.pool, pgx.TxOptions{IsoLevel: pgx.ReadCommitted}, func(tx pgx.Tx) error { return migrate(ctx, tx) })
		if err != nil {
			return fmt.Errorf("prepare the archive: %w", err)
		}
		a.migrated.Store(true)
	}
	if err := do(ctx); err != nil {
		return fmt.Errorf("the archive: %w", err)
	}
	return nil
}

// Close waits for the calls in progress, and disconnects. Later calls fail.
func (a *Archive) Close() { a.pool.Close() }
