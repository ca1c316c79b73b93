package server

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"slices"
	"strings"
	"testing"

	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

func TestEveryKeyedRouteRefusesAllButAKey(t *testing.T) {
	core, logs := observer.New(zap.DebugLevel)
	locked := start(t, Config{DataDir: t.TempDir(), APIKeys: []string{"older-key", testKey}, Log: zap.New(core)}).stranger(t)
	keyless := start(t, Config{DataDir: t.TempDir()}).stranger(t)
	var open []string
	for path, methods := range locked.paths {
		for method, operation := range methods {
			request := strings.ToUpper(method) + " " + strings.NewReplacer("{", "", "}", "").Replace(path)
			if len(operation.Security) != 1 {
				open = append(open, request)
				continue
			}
			for _, user := range []apiUser{
				locked, locked.withKey(""), locked.withKey(testKey[1:]), locked.withKey(testKey + "x"), locked.with("Authorization", "Basic "+testKey),
				keyless, keyless.withKey(""), keyless.withKey(testKey),
			} {
				if answer := user.expect(401, request+" {broken"); answer.header.Get("WWW-Authenticate") != "Bearer" {
					t.Errorf("%s: %v", request, answer)
				}
			}
		}
	}
	if slices.Sort(open); !slices.Equal(open, []string{"GET /games", "GET /games/id", "GET /leaderboard", "GET /live", "GET /players/id", "GET /tournaments", "GET /tournaments/id", "GET /tournaments/id/games"}) {
		t.Errorf("the open routes are %q", open)
	}
	locked.withKey("older-key").expect(200, "GET /reports")
	locked.with("Authorization", "bearer "+testKey).expect(200, "GET /reports")
	locked.withKey("wrong").expect(401, "GET /live")
	if logged := fmt.Sprint(logs.All()); strings.Contains(logged, testKey[1:]) {
		t.Errorf("a key is in the log: %s", logged)
	}
}

func TestAKeyThatCannotBeSentIsRefusedAndNotQuoted(t *testing.T) {
	for _, key := range []string{"", "secret word", "secret\n", "secreté", strings.Repeat("secret", 50)} {
		_, err := New(t.Context(), Config{DataDir: t.TempDir(), APIKeys: []string{testKey, key}})
		if err == nil || !strings.Contains(err.Error(), "API key") || strings.Contains(err.Error(), "secret") {
			t.Errorf("%q: %v", key, err)
		}
	}
}

func TestEveryMistakeIsAProblem(t *testing.T) {
	user := start(t, Config{DataDir: t.TempDir(), APIKeys: []string{testKey}}).keyHolder(t)
	const ban = "POST /players/nobody/ban "
	for request, status := range map[string]int{
		"GET ": 404, "GET /": 404, "GET /docs": 404, "GET /live/": 404, "GET /players/nobody": 404, "GET /players/%00%ff": 404,
		"GET /games/nothing": 404, "POST /reports/none/close": 404, "POST /players/nobody/unban": 404,
		"DELETE /live": 405, "OPTIONS /live": 405, "POST /openapi.json": 405,
		"GET /live?limit=0": 422, "GET /live?limit=201": 422, "GET /live?limit=many": 422, "GET /players": 422, "GET /players?q=-": 422,
		"GET /live?cursor=!": 422, "GET /games?cursor=YQ": 422, "GET /games/export?cursor=YQ": 422, "GET /games?player=%00": 422,
		"GET /players/" + strings.Repeat("a", 2000): 422,

		ban: 400, ban + "{": 400, ban + "{}": 422, ban + "[]": 422,
		ban + `{"reason":"Stalling","seconds":1}`:                404,
		ban + `{"reason":"Stalling","seconds":0}`:                422,
		ban + `{"reason":"Stalling","seconds":9223372037}`:       422,
		ban + `{"reason":"Stalling","seconds":1,"days":1}`:       422,
		ban + `{"reason":" ","seconds":1}`:                       422,
		ban + `{"reason":"` + strings.Repeat("a", 16<<10) + `"}`: 413,
	} {
		user.expect(status, request)
	}
	if allowed := user.expect(405, "GET /players/nobody/ban").header.Get("Allow"); allowed != "POST" {
		t.Errorf("it allows %q", allowed)
	}
	user.with("Content-Type", "text/xml").expect(415, ban+"<ban/>")
	user.with("Content-Type", "application/x-www-form-urlencoded").expect(404, ban+`{"reason":"Sent by curl -d","seconds":1}`)
	user.with("Accept", "text/html").expect(200, "GET /live")
}

func TestTheAPIGivesAnOutageNoDetailButLogsIt(t *testing.T) {
	core, logs := observer.New(zap.WarnLevel)
	redis := storetest.StartRedis(t, storetest.Guard{})
	user := start(t, Config{RedisURL: redis.URL, APIKeys: []string{testKey}, Log: zap.New(core)}).keyHolder(t)
	redis.Kill()
	for _, request := range []string{"GET /players/somebody", "GET /games/export"} {
		if answer := user.expect(503, request); answer.header.Get("Retry-After") == "" || strings.Contains(answer.body, "127.0.0.1") {
			t.Errorf("%s: %v", request, answer)
		}
	}
	if logs.FilterField(zap.String("operation", "getPlayer")).Len() != 1 {
		t.Errorf("the log has %v", logs.All())
	}
	redis.Revive()
}

func TestTheAPICountsClientsAsTheGatewayDoes(t *testing.T) {
	for _, trusted := range []bool{true, false} {
		config := Config{DataDir: t.TempDir(), Limits: Limits{RequestsPerMinute: 1}}
		if trusted {
			config.TrustedProxies = []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}
		}
		user := start(t, config).stranger(t) // which spends the proxy's own request
		if trusted {
			user.with("X-Forwarded-For", "192.0.2.1").expect(200, "GET /live")
			user.with("X-Forwarded-For", "192.0.2.2").expect(200, "GET /live")
		}
		if answer := user.with("X-Forwarded-For", "192.0.2.1").expect(429, "GET /live"); answer.header.Get("Retry-After") != "60" {
			t.Errorf("got %v", answer)
		}
	}
}

func TestOnlyAllowedPagesMayReadTheAPI(t *testing.T) {
	const club = "https://club.example"
	listed := start(t, Config{DataDir: t.TempDir(), Origins: []string{club}}).stranger(t)
	anyone := start(t, Config{DataDir: t.TempDir(), Origins: []string{"*"}}).stranger(t)
	for _, test := range []struct {
		user            apiUser
		origin, allowed string
		preflight       int
	}{
		{listed, club, club, 204}, {listed, club + ".org", "", 403}, {listed, "null", "", 403}, {anyone, club, club, 204},
	} {
		page := test.user.with("Origin", test.origin)
		preflight := page.with("Access-Control-Request-Method", "POST").expect(test.preflight, "OPTIONS /players/x/ban")
		for _, answer := range []apiAnswer{preflight, page.expect(200, "GET /live"), page.expect(401, "GET /reports")} {
			if answer.header.Get("Access-Control-Allow-Origin") != test.allowed || answer.header.Get("Vary") != "Origin" {
				t.Errorf("%s: %v", test.origin, answer)
			}
		}
		if strings.Contains(preflight.header.Get("Access-Control-Allow-Headers"), "Authorization") != (test.allowed != "") {
			t.Errorf("%s: %v", test.origin, preflight)
		}
	}
}

func TestTheAPIWorksUnderAPathInAnotherProgram(t *testing.T) {
	for _, prefix := range []string{"/chess", "/api"} {
		r := start(t, Config{DataDir: t.TempDir(), PublicURL: "https://example.com" + prefix})
		game, _ := startCapture(t, r.dial(t, false), r.dial(t, false), true)
		for _, handler := range []http.Handler{r.Handler(), http.StripPrefix(prefix, r.Handler())} {
			host := httptest.NewServer(handler)
			t.Cleanup(host.Close)
			user := useAPI(t, host.URL+prefix+"/api/v1")
			live := user.readUntil("GET /live", func(page apiThing) bool { return len(page.Games) == 1 })
			if link := live.Games[0].Watch; link != "https://example.com"+prefix+"/?watch="+game {
				t.Errorf("the link is %s", link)
			}
			if document := user.send("GET", "/openapi.json", "").body; !strings.Contains(document, `"servers":[{"url":"`+prefix+`/api/v1"}]`) {
				t.Errorf("the document does not name the path %s", prefix)
			}
			user.expect(404, "GET /nothing")
		}
	}
}
