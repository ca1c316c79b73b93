package postgres_test

import (
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/rollroom/rollroom/server/internal/records/finished"
	"github.com/rollroom/rollroom/server/internal/records/postgres"
	"github.com/rollroom/rollroom/server/internal/testing/pgtest"
)

func open(t testing.TB, url string) *postgres.Archive {
	t.Helper()
	archive, err := postgres.Open(url)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(archive.Close)
	return archive
}

func TestNodesThatStartTogetherMigrateOnce(t *testing.T) {
	db := pgtest.New(t)
	var nodes errgroup.Group
	for range 8 {
		archive := open(t, db.URL+"&default_transaction_isolation=serializable")
		nodes.Go(func() error { return archive.Migrate(t.Context()) })
	}
	if err := nodes.Wait(); err != nil {
		t.Fatal(err)
	}
	if versions := db.Count("SELECT count(*) FROM rollroom_migrations"); versions != 1 {
		t.Fatalf("%d migrations ran", versions)
	}
}

func TestALaterSchemaIsRefused(t *testing.T) {
	db := pgtest.New(t)
	if err := open(t, db.URL).Migrate(t.Context()); err != nil {
		t.Fatal(err)
	}
	db.Exec("INSERT INTO rollroom_migrations VALUES (99)")
	if err := open(t, db.URL).Migrate(t.Context()); err == nil || !strings.Contains(err.Error(), "version 99") {
		t.Fatalf("got %v", err)
	}
}

func TestAnArchiveOpensWhileDownAndWorksOnceUp(t *testing.T) {
	db := pgtest.New(t)
	db.SetDown(true)
	archive := open(t, db.URL)
	if _, err := archive.List(t.Context(), finished.Query{Limit: 1}); err == nil || strings.Contains(err.Error(), pgtest.Password) {
		t.Fatalf("while it was down, a list gave %v", err)
	}
	db.SetDown(false)
	if _, err := archive.List(t.Context(), finished.Query{Limit: 1}); err != nil {
		t.Fatal(err)
	}
}

func TestABadURLIsRefusedWithoutItsPassword(t *testing.T) {
	for _, url := range []string{
		"hunter2",
		"host=localhost password=hunter2",
		"mysql://ann:hunter2@localhost/games",
		"postgres:ann:hunter2@localhost/games",
		"postgres://ann:hunter2@localhost:port/games",
		"postgres://ann:hunter2%@localhost/games",
		"postgres://localhost:12/hunter2@localhost/games",
		"postgres://localhost:12?hunter2@localhost/games",
		"postgres://localhost:12#hunter2@localhost/games",
		"postgres://localhost/games?password=hunter2&sslmode=perhaps",
	} {
		if _, err := postgres.Open(url); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s gave %v", url, err)
		}
	}
}
