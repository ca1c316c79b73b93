package main

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"

	client "github.com/rollroom/rollroom/clients/go"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server"
	"github.com/rollroom/rollroom/server/internal/account"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/room"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/testing/pgtest"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

// site is a running server, as its users reach it.
type site struct {
	t    *testing.T
	ws   string
	stop func()
}

func openSite(t *testing.T, in storeFlags, archive archiveFlag) site {
	ws, stop := listenWith(t, server.Config{DataDir: in.Data, RedisURL: in.Redis, ArchiveURL: archive.Archive})
	return site{t, ws, stop}
}

func (s site) link(game string) string {
	return "http" + strings.TrimSuffix(strings.TrimPrefix(s.ws, "ws"), "/ws") + "/games/" + game
}

func (s site) device(token string) *client.Client {
	device, err := client.Dial(s.t.Context(), client.Options{URLs: []string{s.ws}, Token: token})
	must(s.t, err)
	s.t.Cleanup(device.Close)
	return device
}

// choose works a menu with Down and OK.
func choose(t *testing.T, device *client.Client, ids ...string) {
	t.Helper()
	for _, id := range ids {
		for presses := 0; ; presses++ {
			screen := device.View().GetScreen()
			if rows := screen.GetRows(); len(rows) > 0 && rows[screen.GetFocusedRow()].GetLabel().GetId() == id {
				break
			} else if presses > 20 {
				t.Fatalf("no row %s on %v", id, screen)
			}
			must(t, device.Press(t.Context(), pb.Button_BUTTON_DOWN))
		}
		must(t, device.Press(t.Context(), pb.Button_BUTTON_OK))
	}
}

func awaitText(t *testing.T, device *client.Client, text string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	if _, err := device.Await(ctx, func(v *pb.View) bool { return strings.Contains(v.String(), text) }); err != nil {
		t.Fatalf("want %q in %v", text, device.View())
	}
}

func until(t *testing.T, what string, holds func() bool) {
	t.Helper()
	ticks := time.Tick(10 * time.Millisecond)
	for deadline := time.Now().Add(time.Minute); !holds(); <-ticks {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain until %s", what)
		}
	}
}

func onStore(t *testing.T, in storeFlags, use func(store.Store) error) {
	t.Helper()
	must(t, in.withExisting(t.Context(), func(s store.Store, _ store.Bus) error { return use(s) }))
}

// playAndArchive has Leaver beat Rival, and returns once the game is in PostgreSQL alone.
func playAndArchive(t *testing.T, redis storeFlags, archive archiveFlag) (_ site, game, leaver, rival string) {
	at, ctx := openSite(t, redis, archive), t.Context()
	white, black := at.device(""), at.device("")
	must(t, white.Configure(ctx, &pb.Configure{Name: new("Leaver")}))
	must(t, black.Configure(ctx, &pb.Configure{Name: new("Rival")}))
	must(t, white.Create(ctx, &pb.Create{Mode: pb.Mode_MODE_ONLINE, Side: pb.Side_SIDE_WHITE, Dfen: "4k3/8/8/8/8/8/8/K3R3 w - - 0 1 RRR"}))
	must(t, black.Join(ctx, white.View().GetTable().GetCode()))
	view, err := white.Await(ctx, func(v *pb.View) bool { return v.GetTable().GetPhase() == pb.Phase_PHASE_MOVE })
	must(t, err)
	must(t, white.Play(ctx, "e1e8"))
	game = view.GetTable().GetGame()

	const leaving = "games/leaving"
	onStore(t, redis, func(s store.Store) error {
		until(t, "the game is committed and settled", func() bool {
			_, entry := s.Get(ctx, "finished/"+game)
			committed, _ := s.Size(ctx, leaving)
			log, _ := s.Read(ctx, game)
			events, _ := room.Decode(log)
			return entry != nil && committed == 1 && slices.ContainsFunc(events, func(e *stored.Event) bool { return e.GetSettled() != nil })
		})
		white.Close()
		black.Close()
		at.stop()
		must(t, s.Rank(ctx, leaving, game, 0, 1)) // its minutes in the store are up
		at = openSite(t, redis, archive)
		until(t, "the log has left Redis", func() bool {
			_, err := s.Read(ctx, game)
			return errors.Is(err, store.ErrNotFound)
		})
		return nil
	})
	return at, game, white.Token(), black.Token()
}

// pushOutOfHistory fills a player's profile with later games, which they lost.
func pushOutOfHistory(t *testing.T, in storeFlags, token string) {
	onStore(t, in, func(s store.Store) error {
		_, err := player.NewBook(s, nil).Update(t.Context(), player.DeviceID(token), func(p *stored.Profile) {
			for i := range stored.MaxHistory {
				lost := &stored.Finished{Game: strconv.Itoa(i), UnixMs: time.Now().UnixMilli(), Result: &pb.Result{Winner: pb.Side_SIDE_BLACK}}
				p.SetHistory(slices.Insert(p.History, 0, lost))
			}
		})
		return err
	})
}

// openOlderGames goes to the first page that is not from the profile.
func openOlderGames(t *testing.T, device *client.Client) {
	choose(t, device, "home.more", "more.history")
	for range 7 {
		must(t, device.Press(t.Context(), pb.Button_BUTTON_RIGHT))
	}
}

func namedInPostgres(db *pgtest.Database, name string) bool {
	return db.Count("SELECT count(*) FROM rollroom_games WHERE position($1::bytea IN entry || log) > 0", []byte(name)) > 0
}

func TestAnArchivedGameServesItsPlayersAndTheOperator(t *testing.T) {
	db, redis, ctx := pgtest.New(t), storeFlags{Redis: storetest.Redis(t)}, t.Context()
	archive := archiveFlag{db.URL}
	at, game, leaver, rival := playAndArchive(t, redis, archive)

	expect(t, &verifyCommand{Source: at.link(game)}, "Verified. Turns: 1. Result: 1-0.")
	show := &roomShowCommand{roomFlags{redis, archive, game}}
	expect(t, show, `"action": "e1e8"`)
	expect(t, show, `"archived": true`)
	expect(t, &roomShowCommand{roomFlags{storeFlags: redis, Game: game}}, "add --archive")
	expect(t, &roomEndCommand{roomFlags{redis, archive, game}}, "already over")

	pushOutOfHistory(t, redis, leaver)
	pushOutOfHistory(t, redis, rival)
	loser := at.device(rival)
	openOlderGames(t, loser)
	awaitText(t, loser, "Lost to Leaver")
	choose(t, loser, "history.lost", "review.open")
	awaitText(t, loser, "Leaver")

	winner := at.device(leaver)
	choose(t, winner, "home.more", "more.account", "account.download")
	link := winner.View().GetScreen().GetInvitation().GetUrl()
	data, err := fetch(ctx, http.MethodGet, link, nil)
	must(t, err)
	var export account.Export
	must(t, errors.Join(json.NewDecoder(data).Decode(&export), data.Close()))
	if len(export.Games) != 1 || export.Games[0].Players.Black.Name != "Rival" {
		t.Errorf("the download has the games %v", export.Games)
	}

	db.SetDown(true)
	if _, err := fetch(ctx, http.MethodGet, link, nil); err == nil || !strings.Contains(err.Error(), "503") {
		t.Errorf("with PostgreSQL down, the download gave %v", err)
	}
	loser = at.device(rival)
	openOlderGames(t, loser)
	awaitText(t, loser, "history.away")
	winner = at.device(leaver)
	choose(t, winner, "home.more", "more.forget", "confirm.yes")
	onStore(t, redis, func(s store.Store) error {
		until(t, "all is done but the erasure", func() bool {
			_, departure := s.Get(ctx, "departure/"+player.DeviceID(leaver))
			due, _ := s.Size(ctx, "erasures/due")
			return errors.Is(departure, store.ErrNotFound) && due == 1
		})
		return nil
	})
	at.stop()
	db.SetDown(false)
	at = openSite(t, redis, archive)
	until(t, "the name has left PostgreSQL", func() bool { return !namedInPostgres(db, "Leaver") && namedInPostgres(db, "Rival") })
	if id := player.DeviceID(leaver); namedInPostgres(db, id) || db.Count("SELECT count(*) FROM rollroom_seats WHERE player = $1", id) > 0 {
		t.Error("the deleted player's id is still in PostgreSQL")
	}
	loser = at.device(rival)
	openOlderGames(t, loser)
	awaitText(t, loser, "Lost to Deleted player")
	expect(t, &verifyCommand{Source: at.link(game)}, "Verified.")
}

func TestAnAccountTakesOverArchivedGamesAndItsDeletionReachesThem(t *testing.T) {
	db, redis := pgtest.New(t), storeFlags{Redis: storetest.Redis(t)}
	at, _, leaver, _ := playAndArchive(t, redis, archiveFlag{db.URL})
	pushOutOfHistory(t, redis, leaver)
	at.stop()
	auth := server.Auth{Secret: strings.Repeat("secret", 6)}
	ws, _ := listenWith(t, server.Config{RedisURL: redis.Redis, ArchiveURL: db.URL, Auth: auth})
	signIn := func(token string) *client.Client {
		claims := jwt.MapClaims{"sub": "ann", "exp": time.Now().Add(time.Hour).Unix()}
		credential := func(context.Context) (string, error) {
			return jwt.NewWithClaims(jwt.SigningMethodHS256, claims).SignedString([]byte(auth.Secret))
		}
		device, err := client.Dial(t.Context(), client.Options{URLs: []string{ws}, Token: token, Credential: credential})
		must(t, err)
		t.Cleanup(device.Close)
		return device
	}
	ann := signIn(leaver)
	awaitText(t, ann, "carry.player")
	must(t, ann.Press(t.Context(), pb.Button_BUTTON_BACK)) // a screen that opens by itself takes no OK at first
	choose(t, ann, "home.more", "more.account", "account.carry", "carry.player", "confirm.yes")

	ann = signIn("")
	choose(t, ann, "home.more", "more.history")
	awaitText(t, ann, "history.record")
	ann = signIn("")
	openOlderGames(t, ann)
	awaitText(t, ann, "Beat Rival")
	choose(t, signIn(""), "home.more", "more.forget", "confirm.yes")
	until(t, "the old name has left PostgreSQL", func() bool { return !namedInPostgres(db, "Leaver") })
}

func TestABackupRestoresArchivedGamesIntoAnArchiveOrAStore(t *testing.T) {
	db, redis, file := pgtest.New(t), storeFlags{Redis: storetest.Redis(t)}, filepath.Join(t.TempDir(), "backup.gz")
	archive := archiveFlag{db.URL}
	_, game, _, rival := playAndArchive(t, redis, archive)
	pushOutOfHistory(t, redis, rival)
	for range 2 { // the second replaces one that also has no rooms
		expect(t, &backupCommand{redis, archive, file}, "with 1 archived games")
	}
	expect(t, &backupCommand{storeFlags: redis, File: file}, "give the --archive")

	fresh := pgtest.New(t)
	for _, into := range []archiveFlag{{fresh.URL}, archive, {}} {
		to := storeFlags{Data: t.TempDir()}
		expect(t, &restoreCommand{storeFlags: to, archiveFlag: into, File: file}, "with 1 archived games")
		at := openSite(t, to, into)
		expect(t, &verifyCommand{Source: at.link(game)}, "Verified.")
		device := at.device(rival)
		openOlderGames(t, device)
		awaitText(t, device, "Lost to Leaver")
		device.Close()
		at.stop()
	}
	if !namedInPostgres(fresh, "Leaver") {
		t.Error("the game did not go to the new archive")
	}
	db.SetDown(true)
	expect(t, &backupCommand{redis, archive, file}, "cannot use the archive")
}
