package imports

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rollroom/rollroom/server/internal/lobby"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/records/archive"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestAnImportOfRelease1IsRenewedWhenItIsSentAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, s := t.Context(), &storetest.Memory{}
		book := player.NewBook(s, func(context.Context, string) {})
		register := func() string {
			token, _, err := player.NewDevices(book).Register(ctx)
			return player.DeviceID(must(token, err))
		}
		library, owner, id := New(s, book, nil), register(), lobby.NewID()
		game := must(archive.Import(strings.NewReader(`{"result":"0-1","turns":[]}`)))
		if err := s.Swap(ctx, key(id), nil, must(json.Marshal(game)), deviceRetention); err != nil {
			t.Fatal(err)
		}
		must(book.Update(ctx, owner, func(p *stored.Profile) {
			p.Imports = []*stored.Import{{Id: id, White: "White", Black: "Black", ExpiresUnixMs: time.Now().Add(deviceRetention).UnixMilli()}}
		}))

		time.Sleep(deviceRetention - time.Hour)
		again := must(library.Put(ctx, game, owner))
		rows := must(book.Get(ctx, owner)).GetImports()
		if again != id || len(rows) != 1 || rows[0].GetResult() != "0-1" || rows[0].GetExpiresUnixMs() != time.Now().Add(deviceRetention).UnixMilli() {
			t.Errorf("%s came again as %s, and the rows are %v", id, again, rows)
		}
		if one, other := register(), register(); must(library.Put(ctx, game, one)) == must(library.Put(ctx, game, other)) {
			t.Error("two players share an import, which either could delete")
		}

		time.Sleep(deviceRetention - time.Hour)
		must(library.Get(ctx, id))
		time.Sleep(2 * time.Hour)
		if _, err := library.Get(ctx, id); !errors.Is(err, archive.ErrNotFound) {
			t.Errorf("after its new retention: %v", err)
		}
	})
}

func TestAnAccountOverItsQuotaKeepsAGameThatIsSentAgain(t *testing.T) {
	ctx, s := t.Context(), &storetest.Memory{}
	book := player.NewBook(s, func(context.Context, string) {})
	library := New(s, book, nil)
	game := func(number int) *archive.Game {
		return must(archive.Import(strings.NewReader(fmt.Sprintf(`{"white_player":"Ann %d","turns":[]}`, number))))
	}
	for i, who := range []string{"account", "guest"} {
		must(book.OpenAccount(ctx, who, ""))
		for number := range Quota {
			must(library.Put(ctx, game(i*Quota+number), who))
		}
	}
	if err := book.Inherit(ctx, "account", "guest", must(book.Get(ctx, "guest"))); err != nil {
		t.Fatal(err)
	}
	for _, number := range []int{0, Quota} {
		must(library.Get(ctx, must(library.Put(ctx, game(number), "account"))))
	}
	_, err := library.Put(ctx, game(2*Quota), "account")
	if rows := must(book.Get(ctx, "account")).GetImports(); !errors.Is(err, ErrFull) || len(rows) != 2*Quota {
		t.Errorf("a new game gives %v, and there are %d rows", err, len(rows))
	}
}
