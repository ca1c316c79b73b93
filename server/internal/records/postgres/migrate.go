package postgres

import (
	"context"
	"embed"
	"fmt"
	"io/fs"

	"github.com/jackc/pgx/v5"
)

// migrations run in the order of their names. One that has been released never changes.
//
//go:embed migrations/*.sql
var migrations embed.FS

// migrationLock is an advisory lock's number: "rollroom" in ASCII.
const migrationLock int64 = 0x726f6c6c726f6f6d

// migrate brings the schema up to date in one transaction. Nodes that start together take turns at it.
func migrate(ctx context.Context, tx pgx.Tx) error {
	files, err := fs.Glob(migrations, "migrations/*.sql")
	if err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, `SELECT pg_advisory_xact_lock($1)`, migrationLock); err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, `CREATE TABLE IF NOT EXISTS rollroom_migrations (version integer PRIMARY KEY)`); err != nil {
		return err
	}
	var version int
	if err := tx.QueryRow(ctx, `SELECT coalesce(max(version), 0) FROM rollroom_migrations`).Scan(&version); err != nil {
		return err
	}
	if version > len(files) {
		return fmt.Errorf("the schema has version %d, and this release knows up to %d", version, len(files))
	}
	for _, file := range files[version:] {
		version++
		script, err := migrations.ReadFile(file)
		if err == nil {
			_, err = tx.Exec(ctx, string(script))
		}
		if err == nil {
			_, err = tx.Exec(ctx, `INSERT INTO rollroom_migrations VALUES ($1)`, version)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
	}
	return nil
}
