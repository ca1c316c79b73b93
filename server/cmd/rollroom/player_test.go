package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/moderation"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

func TestAnOperatorModeratesARunningServerAndAStoppedOne(t *testing.T) {
	for name, in := range map[string]storeFlags{"file": {Data: t.TempDir()}, "redis": {Redis: storetest.Redis(t)}} {
		t.Run(name, func(t *testing.T) {
			flags, asJSON := deskFlags{storeFlags: in}, deskFlags{in, true}
			device, stop := serveOn(t, in, "")
			shows := func(want string) {
				t.Helper()
				_, err := device.Await(t.Context(), func(v *pb.View) bool { return strings.Contains(v.GetScreen().String(), want) })
				must(t, err)
			}
			must(t, device.Configure(t.Context(), &pb.Configure{Name: new("Rude Ann")}))
			var ann moderation.Player
			must(t, json.Unmarshal([]byte(expect(t, &playerShowCommand{asJSON, "rude"}, `"name":"Rude Ann"`)), &ann))

			expect(t, &playerRenameCommand{flags, ann.ID, "Kind Ann"}, `"Kind Ann"`)
			shows("Kind Ann")
			expect(t, &playerBanCommand{flags, ann.ID, span(time.Hour), "Stalling"}, `: "Stalling"`)
			shows("The reason: Stalling")
			expect(t, &playerUnbanCommand{flags, ann.ID}, ann.ID)
			shows("home.quick")
			expect(t, &playerBanCommand{flags, "nobody", span(time.Hour), "Stalling"}, `error: not found: no player has the id "nobody"`)
			expect(t, &reportsListCommand{deskFlags: flags}, "There are no reports.")
			expect(t, &reportsCloseCommand{flags, "none"}, `no report has the id "none"`)
			if log := expect(t, &playerLogCommand{asJSON, ann.ID}, `"name":"Rude Ann","detail":"Kind Ann"`); strings.Count(log, "\n") != 3 {
				t.Errorf("the log is %s", log)
			}
			stop()
			expect(t, &playerShowCommand{flags, ann.ID}, `"Kind Ann"`)
		})
	}
}

func TestReportsArePrintedSafelyAndClosed(t *testing.T) {
	in := storeFlags{Data: t.TempDir()}
	const name = "a\x1b[2J\u009b\u202e\tЁж"
	report := &stored.Report{Reporter: "ann", Player: "bob", Name: name, Reason: "name"}
	_, err := in.fill(t.Context(), func(s store.Store) error { return moderation.NewInbox(s).File(t.Context(), "", report) })
	must(t, err)
	serveOn(t, in, "")

	flags := deskFlags{storeFlags: in}
	expect(t, &reportsListCommand{deskFlags: flags}, `"a\x1b[2J\u009b\u202e\tЁж"`)
	expect(t, &reportsListCommand{deskFlags: deskFlags{in, true}}, `"a\u001b[2J\u009b\u202e\tЁж"`)
	expect(t, &reportsCloseCommand{flags, report.GetId()}, "closed")
	expect(t, &reportsListCommand{deskFlags: flags}, "There are no reports.")
	expect(t, &reportsListCommand{flags, true}, report.GetId())
	expect(t, &playerLogCommand{deskFlags: flags}, "close")
}

func TestASpanCanBeInDays(t *testing.T) {
	for text, want := range map[string]time.Duration{"90m": 90 * time.Minute, "7d": 7 * 24 * time.Hour, "7": 0, "-1d": 0, "ad": 0} {
		var got span
		if err := got.UnmarshalText([]byte(text)); time.Duration(got) != want || (err != nil) != (want == 0) {
			t.Errorf("%q gives %v, %v", text, time.Duration(got), err)
		}
	}
}

func TestBlockedWordsAreReadAsPeopleSaveThem(t *testing.T) {
	read := func(content string) ([]string, error) {
		path := filepath.Join(t.TempDir(), "words.txt")
		must(t, os.WriteFile(path, []byte(content), 0o600))
		return readWords(path)
	}
	for how, content := range map[string]string{
		"plain":           "é\nb c",
		"Notepad":         "\ufeffé\r\nb c\r\n",
		"UTF-16":          "\xff\xfe\xe9\x00\r\x00\n\x00b\x00 \x00c\x00",
		"old Mac":         "é\rb c\r",
		"with comments":   "# words, by us\n\n  é # a letter\nb c\u00a0\n",
		"a spreadsheet's": "\"é\";;\n;;\n\"b c\";;\n",
		"all on one line": "é, b c",
	} {
		if got, err := read(content); err != nil || !slices.Equal(got, []string{"é", "b c"}) {
			t.Errorf("%s: %q, %v", how, got, err)
		}
	}
	if _, err := read("a\n\xe9\n"); err == nil || !strings.Contains(err.Error(), "line 2") {
		t.Errorf("Latin-1: %v", err)
	}
}
