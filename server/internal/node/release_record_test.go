package node_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"flag"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	client "github.com/rollroom/rollroom/clients/go"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/cluster/membership"
	"github.com/rollroom/rollroom/server/internal/records/archive"
	"github.com/rollroom/rollroom/server/internal/store/boltstore"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

var (
	releaseFolder  = flag.String("release", "", "a folder to fill with a release's stored data")
	releaseProgram = flag.String("program", "", "that release's program")
)

// TestRecordARelease does nothing without its flags. With them, it plays an evening on a program, on each store.
func TestRecordARelease(t *testing.T) {
	if *releaseFolder == "" {
		return
	}
	onFile, data := filepath.Join(*releaseFolder, "file"), t.TempDir()
	recordEvening(t, onFile, "--data", data)
	zipFixture(t, onFile, data, boltstore.FileName)
	fine(t, exec.Command(*releaseProgram, "backup", "--data", data, filepath.Join(onFile, "backup.gz")).Run())

	onRedis, data := filepath.Join(*releaseFolder, "redis"), t.TempDir()
	redis := storetest.StartRedis(t, storetest.Guard{}, `dir "`+data+`"`)
	recordEvening(t, onRedis, "--redis", redis.URL)
	time.Sleep(membership.Life) // the dead node's key must go
	// Redis expires keys by the real clock, which no test can set back.
	const century = 100 * 365 * 24 * time.Hour
	for _, key := range redis.Client.Keys(t.Context(), "*").Val() {
		if left := redis.Client.PTTL(t.Context(), key).Val(); left > 0 {
			redis.Do("PEXPIRE", key, (left + century).Milliseconds())
		}
	}
	redis.Do("SAVE")
	zipFixture(t, onRedis, data, redisDump)
}

func zipFixture(t *testing.T, fixtures, folder, name string) {
	var zipped bytes.Buffer
	zipper := gzip.NewWriter(&zipped)
	_, _ = zipper.Write(read(t, folder, name))
	fine(t, zipper.Close())
	fine(t, os.WriteFile(filepath.Join(fixtures, name+".gz"), zipped.Bytes(), 0o600))
}

// recorder drives a real program.
type recorder struct {
	t       *testing.T
	ctx     context.Context
	address string
	devices map[string]*client.Client
	evening
}

func recordEvening(t *testing.T, fixtures string, storeFlags ...string) {
	fine(t, os.MkdirAll(filepath.Dir(fixtures), 0o700))
	fine(t, os.Mkdir(fixtures, 0o700)) // a released fixture is never replaced
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	r := recorder{t: t, ctx: ctx, address: "127.0.0.1:" + storetest.FreePort(t), devices: map[string]*client.Client{}}
	r.Devices, r.Records = map[string]lastSeen{}, map[string]*archive.Game{}
	program := exec.CommandContext(ctx, *releaseProgram, append([]string{"serve", "--listen", r.address}, storeFlags...)...)
	fine(t, program.Start())

	ann, bob := r.named("Ann"), r.named("Bob")
	r.winRatedGame(ann, bob)
	r.importAndStartGuess(ann)

	di := r.named("Dī")
	r.pairPhone(di)
	r.start(di, &pb.Create{Mode: hotSeat, Variant: "menagerie", Dfen: lionsMeal})
	for _, square := range []string{"d4", "d5", "e5"} {
		fine(t, di.Point(ctx, &pb.Point{Target: &pb.Point_Square{Square: square}}))
	}

	ed := r.named("Ed")
	r.start(ed, &pb.Create{Mode: againstBot, Bot: "hard", Dfen: threePawns})
	fine(t, ed.Play(ctx, "e2e4"))

	r.Invitation = r.start(r.named("Flo"), &pb.Create{Mode: online, Dfen: threePawns})

	timed := &pb.Create{Mode: online, Doubling: true, TimeControl: &pb.TimeControl{InitialSeconds: 600}, Dfen: "r3k3/7p/8/8/8/8/P7/4K2R w Kq - 0 1 PRK"}
	cy := r.named("Cy")
	fine(t, cy.Join(ctx, r.start(bob, timed)))
	time.Sleep(3 * time.Second) // Bob thinks, so that his clock differs from a new one
	fine(t, bob.Play(ctx, "e1g1"))
	r.await(cy, func(v *pb.View) bool { return v.GetTable().GetActionCount() == 1 })

	for name, device := range r.devices {
		table := device.View().GetTable()
		r.Devices[name] = lastSeen{device.Token(), table.GetPosition(), table.GetCommitment(), clockOf(table.GetWhite())}
	}
	fine(t, program.Process.Kill())
	_ = program.Wait()
	r.Killed = time.Now().UTC()
	listed, _ := json.MarshalIndent(r.evening, "", " ")
	fine(t, os.WriteFile(filepath.Join(fixtures, "evening.json"), listed, 0o600))
}

func (r *recorder) named(name string) *client.Client {
	options := client.Options{URLs: []string{"ws://" + r.address + "/ws"}}
	device, err := client.Dial(r.ctx, options)
	for ; err != nil && r.ctx.Err() == nil; device, err = client.Dial(r.ctx, options) {
		time.Sleep(50 * time.Millisecond) // the program is starting
	}
	fine(r.t, err)
	r.t.Cleanup(device.Close)
	fine(r.t, device.Configure(r.ctx, &pb.Configure{Name: &name}))
	r.devices[name] = device
	return device
}

func (r *recorder) await(device *client.Client, condition func(*pb.View) bool) *pb.View {
	r.t.Helper()
	view, err := device.Await(r.ctx, condition)
	if err != nil {
		r.t.Fatalf("%v, on %v", err, device.View())
	}
	return view
}

func (r *recorder) awaitPrompt(device *client.Client, id string) {
	r.t.Helper()
	r.await(device, func(v *pb.View) bool { return v.GetScreen().GetPrompt().GetId() == id })
}

func (r *recorder) choose(device *client.Client, ids ...string) {
	r.t.Helper()
	for _, id := range ids {
		var row int
		r.await(device, func(v *pb.View) bool {
			row = slices.IndexFunc(v.GetScreen().GetRows(), func(row *pb.Row) bool { return row.GetLabel().GetId() == id })
			return row >= 0
		})
		fine(r.t, device.Point(r.ctx, &pb.Point{Target: &pb.Point_Row{Row: uint32(row)}}))
	}
}

func (r *recorder) invitation(device *client.Client) *pb.Invitation {
	return r.await(device, func(v *pb.View) bool { return v.GetScreen().GetInvitation() != nil }).GetScreen().GetInvitation()
}

func (r *recorder) start(device *client.Client, game *pb.Create) (code string) {
	fine(r.t, device.Create(r.ctx, game))
	return device.View().GetTable().GetCode()
}

// fetch decodes the answer to a request.
func (r *recorder) fetch(method, path, body string, answer any) {
	request, err := http.NewRequestWithContext(r.ctx, method, "http://"+r.address+path, strings.NewReader(body))
	fine(r.t, err)
	response, err := http.DefaultClient.Do(request)
	fine(r.t, err)
	defer response.Body.Close()
	fine(r.t, json.NewDecoder(response.Body).Decode(answer))
}

func (r *recorder) keepRecord(route, id string) {
	r.Records[id] = new(archive.Game)
	r.fetch(http.MethodGet, route+id, "", r.Records[id])
}

func (r *recorder) winRatedGame(winner, loser *client.Client) {
	players := []*client.Client{winner, loser}
	for _, player := range players {
		r.choose(player, "home.quick", "quick.5+3")
	}
	if r.await(winner, func(v *pb.View) bool { return v.GetTable() != nil }).GetSeats()[0] == blackSide {
		slices.Reverse(players)
	}
	for _, player := range players {
		r.awaitPrompt(player, "prompt.roll")
		for rolled := false; !rolled || player.View().GetTable().GetPhase() == pb.Phase_PHASE_MOVE; rolled = true {
			fine(r.t, player.Press(r.ctx, ok))
		}
	}
	fine(r.t, loser.Press(r.ctx, pb.Button_BUTTON_MENU))
	r.choose(loser, "menu.resign", "confirm.yes")
	settled := r.await(winner, func(v *pb.View) bool { return strings.Contains(v.GetScreen().String(), "result.rating") })
	r.keepRecord("/games/", settled.GetTable().GetGame())
	fine(r.t, winner.Press(r.ctx, back))
}

func (r *recorder) importAndStartGuess(device *client.Client) {
	r.choose(device, "home.more", "more.trainer", "trainer.upload")
	var receipt struct{ ID string }
	r.fetch(http.MethodPost, "/imports?code="+r.invitation(device).GetCode(), studied, &receipt)
	r.keepRecord("/imports/", receipt.ID)
	fine(r.t, device.Review(r.ctx, &pb.Review{Game: receipt.ID, Subject: whiteSide}))
	fine(r.t, device.Press(r.ctx, right))
	r.awaitPrompt(device, "prompt.decision")
	fine(r.t, device.Press(r.ctx, ok))
	fine(r.t, device.Play(r.ctx, "h2h4"))
}

func (r *recorder) pairPhone(device *client.Client) {
	r.choose(device, "home.more", "more.settings", "setting.phone")
	link, err := url.Parse(r.invitation(device).GetUrl())
	fine(r.t, err)
	phone, _, err := websocket.Dial(r.ctx, "ws://"+r.address+"/ws", &websocket.DialOptions{Subprotocols: []string{"rollroom.v1+json"}}) //nolint:bodyclose // the library closes it
	fine(r.t, err)
	defer func() { _ = phone.CloseNow() }()
	fine(r.t, wsjson.Write(r.ctx, phone, map[string]any{"hello": map[string]string{"pairing": link.Query().Get("pair")}}))
	var first struct{ Welcome struct{ Pairing string } }
	fine(r.t, wsjson.Read(r.ctx, phone, &first))
	r.Pairing = first.Welcome.Pairing
}
