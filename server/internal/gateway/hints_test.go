package gateway

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"
)

func TestARefusedOriginIsLoggedWithItsRemedyButNotWithoutEnd(t *testing.T) {
	onFakeClock(t, Options{}, func(t *testing.T, r *rig) {
		refusals := func(origin string) int {
			if _, err := r.tryDial(binaryProtocol, http.Header{"Origin": {origin}}); err == nil {
				t.Fatalf("%s was admitted", origin)
			}
			return r.logs.FilterMessageSnippet("--public-url").FilterMessageSnippet("--allow-origin").Len()
		}
		const origin = "https://chess.example:8443"
		if first, again := refusals(origin), refusals(origin); first != 1 || again != 1 || r.logs.All()[0].ContextMap()["origin"] != origin {
			t.Fatalf("logged %v", r.logs.All())
		}
		for n := range 2 * hintBurst {
			refusals(fmt.Sprintf("https://%d.example", n))
		}
		time.Sleep(hintEvery)
		if got := refusals(origin); got != hintBurst+1 {
			t.Errorf("%d lines were logged, want %d", got, hintBurst+1)
		}
	})
}

func TestAProxyThatIsNotHeededIsLoggedWithItsRemedy(t *testing.T) {
	for _, test := range []struct{ peer, header, want string }{
		{"192.0.2.1", "X-Forwarded-For", "add --trusted-proxy"},
		{"192.0.2.1", "X-Forwarded-Proto", "add --trusted-proxy"},
		{"192.0.2.1", "Forwarded", "add --trusted-proxy"},
		{"10.0.0.1", "X-Real-Ip", "sent no X-Forwarded-For"},
		{"10.0.0.1", "X-Forwarded-For", ""},
		{"192.0.2.1", "Accept", ""},
	} {
		r := onLoopback(t, behindProxies)
		for range 2 {
			r.gateway.NoticeProxy(&http.Request{RemoteAddr: test.peer + ":5", Header: http.Header{test.header: {"192.0.2.9"}}})
		}
		switch lines := r.logs.All(); {
		case test.want == "" && len(lines) == 0:
		case test.want != "" && len(lines) == 1 && strings.Contains(lines[0].Message, test.want) && lines[0].ContextMap()["proxy"] == test.peer:
		default:
			t.Errorf("%+v: logged %v", test, lines)
		}
	}
}
