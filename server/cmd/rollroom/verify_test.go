package main

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const (
	seenCommitment = "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd"
	finishedGame   = `{"format": 1, "result": "1-0", "termination": "resign",
"turns": [{"dice": [1, 6, 4], "moves": ["a2a4", "a1a3"]}, {"dice": [5, 4, 6], "moves": []}],
"fairness": {"commitment": "` + seenCommitment + `",
"serverSeed": "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f",
"white": {"seed": "white-seed-000001"}, "black": {"seed": "black-seed-000002"}}}`
	verifiedHead = "Verified. Turns: 2. Result: 1-0.\nCommitment: " + seenCommitment + "\n"
)

func runVerify(t *testing.T, command verifyCommand, input string) (string, error) {
	var out strings.Builder
	err := command.Run(t.Context(), streams{in: strings.NewReader(input), out: &out})
	return out.String(), err
}

func serveFinishedGame(t *testing.T) string {
	host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/games/over" {
			_, _ = io.WriteString(w, finishedGame)
		} else {
			http.Error(w, "not over\x1b[2J", http.StatusConflict)
		}
	}))
	t.Cleanup(host.Close)
	return host.URL + "/games/"
}

func TestVerifyReadsAFileAURLOrStandardInput(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game.json")
	if err := os.WriteFile(path, []byte("\ufeff"+strings.ReplaceAll(finishedGame, "\n", "\r\n")), 0o600); err != nil {
		t.Fatal(err)
	}
	const want = verifiedHead + "Note: the commitment is the record's own; give the one that you saw with --commitment.\n"
	for _, source := range []string{path, serveFinishedGame(t) + "over", "-"} {
		if got, err := runVerify(t, verifyCommand{Source: source}, finishedGame); got != want || err != nil {
			t.Errorf("%s: got %q, %v", source, got, err)
		}
	}
}

func TestVerifyComparesWithWhatAClientSawAndSent(t *testing.T) {
	const want = verifiedHead + "It is the one that you saw.\nThe seed \"black-seed-000002\" is Black's.\n"
	for _, seen := range []string{seenCommitment, strings.ToUpper(seenCommitment[:20]) + "…"} {
		command := verifyCommand{Source: "-", Commitment: &seen, Seed: []string{"black-seed-000002"}}
		if got, err := runVerify(t, command, finishedGame); got != want || err != nil {
			t.Errorf("%s: got %q, %v", seen, got, err)
		}
	}
}

func TestVerifyFailsWithTheReasonAndNoVerdict(t *testing.T) {
	tampered := strings.Replace(finishedGame, "[5, 4, 6]", "[5, 5, 5]", 1)
	for want, c := range map[string]struct {
		command verifyCommand
		input   string
	}{
		"turn 2 has the dice [5 5 5], but the seeds give [5 4 6]": {verifyCommand{Source: "-"}, tampered},
		"not the one that you saw":                                {verifyCommand{Source: "-", Commitment: new(strings.Repeat("0", 20))}, finishedGame},
		"20 to 64 hex digits":                                     {verifyCommand{Source: "-", Commitment: new("")}, finishedGame},
		`neither seat's seed is "mine"`:                           {verifyCommand{Source: "-", Seed: []string{"mine"}}, finishedGame},
		`answered 409: "not over\x1b[2J"`:                         {verifyCommand{Source: serveFinishedGame(t) + "playing"}, ""},
		"missing.json":                                            {verifyCommand{Source: filepath.Join(t.TempDir(), "missing.json")}, ""},
	} {
		if out, err := runVerify(t, c.command, c.input); out != "" || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %q, %v, want %q", out, err, want)
		}
	}
}
