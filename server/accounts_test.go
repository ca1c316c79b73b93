package server

import (
	"context"
	"crypto/ed25519"
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/golang-jwt/jwt/v5"

	client "github.com/rollroom/rollroom/clients/go"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/account"
)

func signed(method jwt.SigningMethod, key any, claims jwt.MapClaims) func(context.Context) (string, error) {
	return func(context.Context) (string, error) { return jwt.NewWithClaims(method, claims).SignedString(key) }
}

func TestABadCredentialClosesTheSocketWithItsCode(t *testing.T) {
	secret := []byte(strings.Repeat("s", 32))
	with := start(t, Config{DataDir: t.TempDir(), Auth: Auth{Secret: string(secret), Audience: "chess"}})
	without := start(t, Config{DataDir: t.TempDir()})
	soon, hs256 := time.Now().Add(time.Hour).Unix(), jwt.SigningMethodHS256
	good := jwt.MapClaims{"sub": "ann", "aud": "chess", "exp": soon}
	for want, credential := range map[pb.CloseCode]func(context.Context) (string, error){
		pb.CloseCode_CLOSE_CODE_CREDENTIAL_EXPIRED:         signed(hs256, secret, jwt.MapClaims{"sub": "ann", "aud": "chess", "exp": time.Now().Unix() - 1}),
		pb.CloseCode_CLOSE_CODE_CREDENTIAL_EARLY:           signed(hs256, secret, jwt.MapClaims{"sub": "ann", "aud": "chess", "exp": soon, "nbf": soon}),
		pb.CloseCode_CLOSE_CODE_CREDENTIAL_UNSIGNED:        signed(jwt.SigningMethodNone, jwt.UnsafeAllowNoneSignatureType, good),
		pb.CloseCode_CLOSE_CODE_CREDENTIAL_WRONG_ALGORITHM: signed(jwt.SigningMethodHS384, secret, good),
		pb.CloseCode_CLOSE_CODE_CREDENTIAL_WRONG_SIGNATURE: signed(hs256, []byte("guess"), good),
		pb.CloseCode_CLOSE_CODE_CREDENTIAL_MISADDRESSED:    signed(hs256, secret, jwt.MapClaims{"sub": "ann", "aud": "shop", "exp": soon}),
		pb.CloseCode_CLOSE_CODE_CREDENTIAL_MALFORMED:       signed(hs256, secret, jwt.MapClaims{"aud": "chess", "exp": soon}),
		pb.CloseCode_CLOSE_CODE_NO_ACCOUNTS:                signed(hs256, secret, good),
	} {
		r := with
		if want == pb.CloseCode_CLOSE_CODE_NO_ACCOUNTS {
			r = without
		}
		_, err := client.Dial(bounded(t), client.Options{URLs: []string{"http://" + r.address}, Credential: credential})
		if closed, ok := errors.AsType[*client.CloseError](err); !ok || closed.Code != want || closed.Reason == "" {
			t.Errorf("want %v, got %v", want, err)
		}
	}
}

func TestAGameOutlastsARestartWhileTheJWKSAddressIsDown(t *testing.T) {
	onBothStores(t, func(t *testing.T, config Config) {
		public, private, _ := ed25519.GenerateKey(nil)
		issuer := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			_ = json.NewEncoder(w).Encode(jose.JSONWebKeySet{Keys: []jose.JSONWebKey{{Key: public}}})
		}))
		defer issuer.Close()
		config.Auth.JWKS = issuer.URL
		first := start(t, config)
		var asked atomic.Int32
		ann, err := client.Dial(bounded(t), client.Options{URLs: []string{"http://" + first.address}, Credential: func(ctx context.Context) (string, error) {
			asked.Add(1)
			return signed(jwt.SigningMethodEdDSA, private, jwt.MapClaims{"sub": "ann", "exp": time.Now().Add(time.Hour).Unix()})(ctx)
		}})
		must(t, err)
		defer ann.Close()
		must(t, ann.Create(bounded(t), &pb.Create{Mode: pb.Mode_MODE_HOT_SEAT}))

		issuer.Close()
		first.stop()
		config.Listen = first.address
		start(t, config)
		must(t, ann.Press(bounded(t), pb.Button_BUTTON_OK))
		if dice := ann.View().GetTable().GetDice(); len(dice) != 3 || asked.Load() < 2 {
			t.Errorf("the dice are %v, and a credential was asked for %d times", dice, asked.Load())
		}
	})
}

func TestAPlayerDownloadsTheirDataAndDeletesIt(t *testing.T) {
	onBothStores(t, func(t *testing.T, config Config) {
		r := start(t, config)
		tv := r.dial(t, false)
		must(t, tv.Configure(bounded(t), &pb.Configure{Name: new("Annika")}))
		choose(t, tv, "home.more", "more.trainer", "trainer.upload")
		post(t, r, "/imports?code="+tv.View().GetScreen().GetInvitation().GetCode(), shortGame)
		must(t, tv.Create(bounded(t), &pb.Create{Mode: pb.Mode_MODE_HOT_SEAT}))
		game := tv.View().GetTable().GetGame()
		must(t, tv.Press(bounded(t), pb.Button_BUTTON_BACK))
		choose(t, tv, "menu.resign", "confirm.yes")
		await(t, tv, func(v *pb.View) bool { return v.GetScreen().GetName() == "result" })
		must(t, tv.Press(bounded(t), pb.Button_BUTTON_BACK))
		choose(t, tv, "home.more", "more.history")
		await(t, tv, func(v *pb.View) bool { return len(v.GetScreen().GetRows()) == 1 })
		must(t, tv.Press(bounded(t), pb.Button_BUTTON_BACK))
		choose(t, tv, "more.account", "account.download")
		link, err := url.Parse(tv.View().GetScreen().GetInvitation().GetUrl())
		must(t, err)

		_, file := get(t, r.address, link.Path)
		var export account.Export
		must(t, json.Unmarshal([]byte(file), &export))
		if !strings.Contains(string(export.Profile), "Annika") || len(export.Games) != 1 || export.Games[0].ID != game || !strings.Contains(file, "Зоя") {
			t.Errorf("the file is %s", file)
		}

		for range 2 {
			must(t, tv.Press(bounded(t), pb.Button_BUTTON_BACK))
		}
		choose(t, tv, "more.forget", "confirm.yes")
		await(t, tv, func(v *pb.View) bool { return v.GetScreen().GetName() == "home" })
		paths := []string{link.Path, "/games/" + game}
		for id := range export.Imports {
			paths = append(paths, "/imports/"+id)
		}
		for _, path := range paths { // two jobs delete them, in either order
			for ctx, status := bounded(t), 0; status != http.StatusNotFound; {
				if status, _ = get(t, r.address, path); ctx.Err() != nil {
					t.Fatalf("%s: %d", path, status)
				}
			}
		}
	})
}
