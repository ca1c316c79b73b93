// Package pgtest gives tests databases on a real PostgreSQL. A test binary starts one
// server, which listens only on a Unix socket and is removed when the binary ends.
// It cannot be used inside a testing/synctest bubble.
package pgtest

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5"
)

// Password is in every URL, so that a test can look for it in logs.
const Password = "pgtest-password"

var (
	server    = sync.OnceValues(start)
	databases atomic.Int32
)

// Database is one test's own.
type Database struct {
	URL string

	t            testing.TB
	name, folder string
}

// New creates an empty database. Without PostgreSQL's programs the test is skipped, or fails if CI is set.
func New(t testing.TB) *Database {
	t.Helper()
	folder, err := server()
	if errors.Is(err, errMissing) && os.Getenv("CI") == "" {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	d := &Database{t: t, name: fmt.Sprint("test", databases.Add(1)), folder: folder}
	d.URL = urlOf(folder, d.name)
	d.run("postgres", "CREATE DATABASE "+d.name)
	return d
}

func urlOf(folder, database string) string {
	return fmt.Sprintf("postgres://%s:%s@/%s?host=%s", user, Password, database, url.QueryEscape(folder))
}

// SetDown cuts every connection to the database and refuses new ones, or lets them in again.
func (d *Database) SetDown(down bool) {
	d.t.Helper()
	d.run("postgres", fmt.Sprintf("ALTER DATABASE %s ALLOW_CONNECTIONS %t", d.name, !down))
	if down {
		d.run("postgres", "SELECT count(pg_terminate_backend(pid, 20000)) FROM pg_stat_activity WHERE datname = $1", d.name)
	}
}

// Exec runs SQL that must succeed.
func (d *Database) Exec(sql string, args ...any) {
	d.t.Helper()
	d.run(d.name, sql, args...)
}

// Count returns the one number that a query selects.
func (d *Database) Count(sql string, args ...any) (count int) {
	d.t.Helper()
	d.connected(d.name, func(ctx context.Context, conn *pgx.Conn) error { return conn.QueryRow(ctx, sql, args...).Scan(&count) })
	return count
}

func (d *Database) run(database, sql string, args ...any) {
	d.t.Helper()
	d.connected(database, func(ctx context.Context, conn *pgx.Conn) error {
		_, err := conn.Exec(ctx, sql, args...)
		return err
	})
}

func (d *Database) connected(database string, do func(context.Context, *pgx.Conn) error) {
	d.t.Helper()
	ctx := context.Background() // a clean-up may call, after the test's own has ended
	conn, err := pgx.Connect(ctx, urlOf(d.folder, database))
	if err == nil {
		err = errors.Join(do(ctx, conn), conn.Close(ctx))
	}
	if err != nil {
		d.t.Fatal(err)
	}
}
