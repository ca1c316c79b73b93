package node_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/rollroom/rollroom/server/internal/records/imports"
)

const (
	whiteWon = `{"result":"1-0","turns":[]}`
	drawn    = `{"result":"1/2-1/2","turns":[]}`
)

// importRows returns the details of the trainer's imported games.
func importRows(device *tv) string {
	var details []string
	for _, row := range device.Screen().GetRows() {
		if row.GetLabel().GetId() == "watch.game" {
			details = append(details, row.GetDetail().GetText())
		}
	}
	return strings.Join(details, ", ")
}

func TestAGameSentAgainIsOneRowAtTheTop(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		device := s.TV()
		importFor(t, s, device, whiteWon)
		importFor(t, s, device, drawn)
		wait(5*time.Minute + time.Second)
		device.Choose("home.more", "more.trainer")
		equal(t, "the rows", importRows(device), "A draw · 5 minutes ago, White won · 5 minutes ago")

		importFor(t, s, device, whiteWon)
		device.Expect("trainer", "notice.imported")
		equal(t, "the rows", importRows(device), "White won · Just now, A draw · 5 minutes ago")

		device.Choose("trainer.upload")
		importFor(t, s, device, whiteWon)
		device.Expect("import", "White won · Just now")
	})
}

func TestAFullListOfImportsFitsInAFrame(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		device := s.TV()
		for i := range imports.Quota {
			importFor(t, s, device, fmt.Sprintf(`{"white_player":%q,"black_player":{"name":%[1]q,"rating":%d},"result":1,"turns":[]}`, longestName, i))
		}
		wait(100*time.Minute + time.Second)
		device.Choose("home.more", "more.trainer")
		device.Expect("trainer", "White won · 100 minutes ago")
	})
}
