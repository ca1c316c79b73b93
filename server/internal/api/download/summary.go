package download

import (
	_ "embed"
	"html/template"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/rollroom/rollroom/server/internal/api/page"
	"github.com/rollroom/rollroom/server/internal/records/archive"
	"github.com/rollroom/rollroom/server/internal/records/pgn"
)

var (
	//go:embed summary.html
	summarySource string
	//go:embed problem.html
	problemSource string

	summaryPage, problemPage = page.Must(summarySource), page.Must(problemSource)

	results = map[string]string{"1-0": "White won, 1–0", "0-1": "Black won, 0–1", "1/2-1/2": "A draw, ½–½", "*": "No result"}
	word    = regexp.MustCompile(`[\pL\pM\pN]+`)
)

// summary is what the page tells of a record.
type summary struct {
	ID, Game, White, Black, Result string
	Turns                          int
	EndedAt                        time.Time
	HasPGN                         bool
	// These are set for a game that was played here.
	Preview template.HTML
	Embed   string
}

// Detail is like "14 turns, 1 March 2026".
func (s summary) Detail() string {
	turns := strconv.Itoa(s.Turns) + " turns"
	if s.Turns == 1 {
		turns = "1 turn"
	}
	return turns + ", " + s.EndedAt.Format("2 January 2006")
}

func summarise(id string, game *archive.Game) summary {
	return summary{
		ID: id, Game: game.Name(), White: game.Players.White.Name, Black: game.Players.Black.Name,
		Result: results[game.Result], Turns: len(game.Turns), EndedAt: game.EndedAt.UTC(), HasPGN: pgn.Check(game) == nil,
	}
}

// fileName is like "Zoë-v-Sam-2026-03-01.json". Only the names' letters and digits are safe on every system.
func fileName(game *archive.Game, extension string) string {
	parts := word.FindAllString(game.Players.White.Name+" v "+game.Players.Black.Name, -1)
	if !game.EndedAt.IsZero() {
		parts = append(parts, game.EndedAt.UTC().Format(time.DateOnly))
	}
	return strings.Join(parts, "-") + extension
}
