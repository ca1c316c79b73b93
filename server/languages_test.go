package server

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	client "github.com/rollroom/rollroom/clients/go"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

func languageFile(t *testing.T, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	must(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func TestAnOperatorsLanguageReachesClientsInBothEncodings(t *testing.T) {
	onBothStores(t, func(t *testing.T, config Config) {
		config.LanguageFiles = []string{languageFile(t, "fr.toml", `"side.white" = "Blancs"`)}
		address := "http://" + start(t, config).address
		for _, json := range []bool{false, true} {
			c, err := client.Dial(bounded(t), client.Options{URLs: []string{address}, JSON: json, Locale: "fr-CA"})
			must(t, err)
			t.Cleanup(c.Close)
			must(t, c.Create(bounded(t), &pb.Create{Mode: pb.Mode_MODE_HOT_SEAT}))
			view := c.View()
			if table := view.GetTable(); view.GetLanguage() != "fr" || table.GetWhite().GetName() != "Blancs" || table.GetBlack().GetName() != "Black" {
				t.Errorf("got {%v}", view)
			}
		}
	})
}

func TestALanguageFileWithAMistakeStopsTheStart(t *testing.T) {
	file := languageFile(t, "fr.toml", `"home.greeting" = "Bonjour"`)
	_, err := Listen(t.Context(), Config{Listen: "127.0.0.1:0", DataDir: t.TempDir(), LanguageFiles: []string{file}})
	if err == nil || !strings.Contains(err.Error(), `fr.toml: "home.greeting": missing argument {{.name}}`) {
		t.Errorf("got %v", err)
	}
}
