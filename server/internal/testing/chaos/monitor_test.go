//go:build linux

package chaos

import (
	"bufio"
	"io"
	"net"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rollroom/rollroom/server/internal/store"
)

var appendCall = regexp.MustCompile(`"rollroom:v1:room:\{[^}]*\}" "append" "(\d+)"`)

// appends counts, by lease, the appends that Redis was asked for and those that it stored.
type appends struct{ tried, stored map[store.Lease]int }

// monitor follows Redis' own account of its commands until stop is called.
func monitor(t *testing.T, address string) (stop func() appends) {
	conn, err := net.Dial("tcp", address)
	must(t, err)
	_, err = io.WriteString(conn, "MONITOR\r\n")
	must(t, err)
	lines := bufio.NewReader(conn)
	_, err = lines.ReadString('\n') // +OK
	must(t, err)

	seen, done := appends{map[store.Lease]int{}, map[store.Lease]int{}}, make(chan struct{})
	go func() {
		defer close(done)
		var running store.Lease // a script's own commands follow its call
		for line, err := "", error(nil); err == nil; line, err = lines.ReadString('\n') {
			if !strings.Contains(line, ` lua] "`) {
				running = 0
				if call := appendCall.FindStringSubmatch(line); call != nil {
					lease, _ := strconv.ParseUint(call[1], 10, 64)
					running = store.Lease(lease)
					seen.tried[running]++
				}
			} else if running != 0 && strings.Contains(line, ` lua] "RPUSH"`) {
				seen.stored[running]++
				running = 0
			}
		}
	}()
	return func() appends {
		_ = conn.Close()
		<-done
		return seen
	}
}
