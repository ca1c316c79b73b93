package account

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protopath"
	"google.golang.org/protobuf/reflect/protorange"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/descriptorpb"

	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/records/archive"
	"github.com/rollroom/rollroom/server/internal/records/imports"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
)

const (
	// LinkLife is how long a link to a player's data works, unless it is withdrawn first.
	LinkLife     = 10 * time.Minute
	exportFormat = 1
)

// Exports hands players their data.
type Exports struct {
	Store   store.Store
	Players *player.Book
	Imports *imports.Library

	Histories Histories
}

// Export is the file that a player downloads.
type Export struct {
	Format     int       `json:"format"`
	ExportedAt time.Time `json:"exportedAt"`
	Player     string    `json:"player"`
	// Profile has every field of the stored one but those marked debug_redact in its schema.
	Profile json.RawMessage `json:"profile"`
	// Imports has the imported games by id.
	Imports map[string]*archive.Game `json:"imports"`
	// Games has the records of all the player's games that are still kept, newest first.
	Games []*archive.Game `json:"games,omitzero"`
}

func linkKey(secret string) string { return fmt.Sprintf("download/%x", sha256.Sum256([]byte(secret))) }

// Offer returns a secret that leads to a player's data.
func (e *Exports) Offer(ctx context.Context, id string) (secret string, _ error) {
	secret = rand.Text()
	return secret, e.Store.Swap(ctx, linkKey(secret), nil, []byte(id), LinkLife)
}

// Withdraw makes a secret useless.
func (e *Exports) Withdraw(ctx context.Context, secret string) error {
	return store.Delete(ctx, e.Store, linkKey(secret))
}

// Owner returns the player whose data a secret leads to, or store.ErrNotFound.
func (e *Exports) Owner(ctx context.Context, secret string) (string, error) {
	id, err := e.Store.Get(ctx, linkKey(secret))
	return string(id), err
}

// Write writes a player's Export as JSON, holding one played game at a time. It returns store.ErrNotFound if there is no such player.
func (e *Exports) Write(ctx context.Context, w io.Writer, id string) error {
	profile, err := e.Players.RedactProfile(ctx, id)
	if err != nil {
		return err
	}
	head, err := e.withoutGames(ctx, id, profile)
	if err != nil {
		return err
	}
	if _, err := fmt.Fprintf(w, `%s,"games":[`, bytes.TrimSuffix(head, []byte("}"))); err != nil {
		return err
	}
	games := gameWriter{exports: e, player: id, w: w}
	for _, game := range profile.GetHistory() {
		if err := games.write(ctx, game.GetGame()); err != nil {
			return err
		}
	}
	for game, err := range e.Histories.Older(ctx, id, profile, nil) {
		if err == nil {
			err = games.write(ctx, game.GetGame())
		}
		if err != nil {
			return err
		}
	}
	_, err = io.WriteString(w, "]}\n")
	return err
}

// withoutGames returns the JSON of all the rest of an Export.
func (e *Exports) withoutGames(ctx context.Context, id string, profile *stored.Profile) (_ []byte, err error) {
	export := &Export{Format: exportFormat, ExportedAt: time.Now().UTC(), Player: id, Imports: map[string]*archive.Game{}}
	for _, imported := range profile.GetImports() {
		if game, err := e.record(ctx, imported.GetId(), id); err != nil {
			return nil, err
		} else if game != nil {
			export.Imports[imported.GetId()] = game
		}
	}
	if export.Profile, err = withoutSecrets(proto.CloneOf(profile)); err != nil {
		return nil, err
	}
	return json.Marshal(export)
}

// gameWriter writes records as the elements of a JSON array.
type gameWriter struct {
	exports   *Exports
	player    string
	w         io.Writer
	separator string
}

func (g *gameWriter) write(ctx context.Context, id string) error {
	game, err := g.exports.record(ctx, id, g.player)
	if game == nil {
		return err
	}
	if _, err := io.WriteString(g.w, g.separator); err != nil {
		return err
	}
	g.separator = ","
	return json.NewEncoder(g.w).Encode(game)
}

// record returns nil for a game that has expired, or whose rules this server lacks.
func (e *Exports) record(ctx context.Context, id, owner string) (*archive.Game, error) {
	game, err := e.Imports.Find(ctx, id, owner)
	if errors.Is(err, archive.ErrNotFound) || errors.Is(err, archive.ErrUnfinished) || errors.Is(err, games.ErrMissing) {
		return nil, nil
	}
	return game, err
}

// withoutSecrets clears the marked fields of a profile, at any depth, and returns its JSON.
func withoutSecrets(profile *stored.Profile) ([]byte, error) {
	err := protorange.Range(profile.ProtoReflect(), func(path protopath.Values) error {
		if message, ok := path.Index(-1).Value.Interface().(protoreflect.Message); ok {
			for field := range message.Range {
				if options, _ := field.Options().(*descriptorpb.FieldOptions); options.GetDebugRedact() {
					message.Clear(field)
				}
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return protojson.Marshal(profile)
}
