package console

import (
	"net"
	"net/http"
	"net/http/httptest"
	"testing"
)

func TestOnlyAListenerOnLoopbackRefusesNames(t *testing.T) {
	served := http.HandlerFunc(func(http.ResponseWriter, *http.Request) {})
	for ip, want := range map[string]int{"::": http.StatusOK, "192.0.2.1": http.StatusOK, "::1": http.StatusForbidden} {
		answer := httptest.NewRecorder()
		RefuseNames(&net.TCPAddr{IP: net.ParseIP(ip)}, served).ServeHTTP(answer, httptest.NewRequest(http.MethodGet, "http://node.test:9090/metrics", nil))
		if answer.Code != want {
			t.Errorf("on %s: got %d, want %d", ip, answer.Code, want)
		}
	}
}
