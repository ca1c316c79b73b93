package pgtest

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

const (
	user       = "rollroom"
	startLimit = 2 * time.Minute
)

var errMissing = errors.New("this test needs PostgreSQL's initdb and postgres (apt-get install postgresql, or brew install postgresql)")

// script runs the server until its own input ends, as it does however the test binary
// ends. $1 is the folder of PostgreSQL's programs, and $2 the server's own.
const script = `
trap '' INT PIPE
trap 'rm -rf "$2"' EXIT
"$1/initdb" --pgdata "$2/data" --username ` + user + ` --auth trust --encoding UTF8 --no-locale --no-sync || exit
"$1/postgres" -D "$2/data" -k "$2" -c listen_addresses= -c fsync=off -c full_page_writes=off -c log_min_messages=log </dev/null &
read -r _
kill -QUIT $!
wait
`

// lifeline is the script's input. The variable keeps it from being collected, which would close it.
var lifeline io.Closer

// start returns the folder of a running server's socket.
func start() (folder string, _ error) {
	programs, err := findPrograms()
	if err != nil {
		return "", err
	}
	if folder, err = os.MkdirTemp("/tmp", "pgtest"); err != nil { // a socket's path must be short
		return "", err
	}
	shell := exec.Command("sh", "-c", script, "sh", programs, folder)
	shell.Dir = "/"
	log, noLog := shell.StdoutPipe()
	input, noInput := shell.StdinPipe()
	shell.Stderr, lifeline = shell.Stdout, input
	if err := errors.Join(noLog, noInput, leaveRoot(shell, folder)); err != nil {
		return "", err
	}
	if err := shell.Start(); err != nil {
		return "", err
	}
	defer time.AfterFunc(startLimit, func() { _ = lifeline.Close() }).Stop()
	var output strings.Builder
	for lines := bufio.NewScanner(log); lines.Scan(); {
		if strings.Contains(lines.Text(), "ready to accept connections") {
			return folder, log.Close() // PostgreSQL runs on, and no goroutine is left for a test to take for a leak
		}
		fmt.Fprintln(&output, lines.Text())
	}
	return "", fmt.Errorf("PostgreSQL did not start:\n%s", &output)
}

// findPrograms looks on PATH, and then where Debian puts them.
func findPrograms() (folder string, _ error) {
	if initdb, err := exec.LookPath("initdb"); err == nil {
		return filepath.Dir(initdb), nil
	}
	if found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb"); len(found) > 0 {
		return filepath.Dir(found[len(found)-1]), nil
	}
	return "", errMissing
}
