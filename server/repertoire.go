package server

import (
	"errors"
	"fmt"
	"slices"

	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/games/variants"
)

// repertoire is what can be played besides Dice Chess.
type repertoire struct {
	variants variants.List // all that the menus offer
	games    games.Library // the code of those that are written in Go
}

func loadRepertoire(config Config, log *zap.Logger) (repertoire, error) {
	library, err := games.NewLibrary(config.Games)
	if err != nil {
		return repertoire{}, err
	}
	fairy, flawed, err := variants.Load(config.VariantsDir)
	if err != nil {
		return repertoire{}, err
	}
	for _, rules := range library { // they come first, so that a release which ships another variant stops no program
		if at := slices.Index(fairy, fairy.Find(rules.ID)); at >= 0 {
			fairy = slices.Delete(fairy, at, at+1)
			flawed = append(flawed, variants.Entry{ID: rules.ID, Skipped: errors.New("a game written in Go has its id")})
		}
	}
	logFlaws(flawed, log)
	return repertoire{variants: append(library.Variants(), fairy...), games: library}, nil
}

func logFlaws(flawed []variants.Entry, log *zap.Logger) {
	var skipped []string
	for _, entry := range flawed {
		if entry.Skipped != nil {
			skipped = append(skipped, fmt.Sprint(entry.ID, ": ", entry.Skipped))
		} else {
			log.Warn("a variant may not play as meant", zap.String("variant", entry.ID), zap.Error(entry.Doubt))
		}
	}
	if len(skipped) > 0 { // in one line, since the log drops a message that keeps coming
		log.Info("skipped some variants", zap.Strings("variants", skipped))
	}
}
