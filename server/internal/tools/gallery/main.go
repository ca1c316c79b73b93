// Command gallery prints views of every screen, one to a line as protobuf JSON.
// They have the longest names and the fullest lists, for the browser test that
// checks that all text fits. It fails if a registered screen yields no view.
package main

import (
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"slices"

	"google.golang.org/protobuf/encoding/protojson"

	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// language is the one in which views are drawn.
var language = text.English

func main() {
	tag := flag.String("language", "en", "the tag of a shipped language, such as ru")
	flag.Parse()
	if language = site.Languages.Tagged(*tag); language == nil {
		log.Fatalf("no language has the tag %q", *tag)
	}
	if err := run(os.Stdout); err != nil {
		log.Fatal(err)
	}
}

// fullGallery draws everything.
func fullGallery() *gallery {
	g := newGallery()
	everywhere := slices.Concat([]viewpoint{{player: ann}, {player: bob}, onTurn()}, matches(), lessons(), fairyGames(), reviews())
	for _, at := range everywhere {
		g.explore(at)
	}
	g.addManyGames()
	for _, at := range everywhere {
		g.addUnreached(at)
	}
	g.addTournaments()
	g.addTyping()
	g.addLongCodes()
	g.addSearch(onTurn())
	g.addOlderGames()
	g.addWatching()
	g.addTournamentWall()
	g.addNotices()
	return g
}

func run(out io.Writer) error {
	g := fullGallery()
	for _, kind := range ui.Kinds() {
		if !g.has(kind) {
			return fmt.Errorf("the screen %s has no view: add what it needs to the gallery's player or games", kind.Name)
		}
	}
	for _, view := range g.views {
		line, err := protojson.Marshal(view)
		if err != nil {
			return err
		}
		if _, err := fmt.Fprintf(out, "%s\n", line); err != nil {
			return err
		}
	}
	return nil
}

// must panics on an error, which can only be a mistake in the gallery's own data.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
