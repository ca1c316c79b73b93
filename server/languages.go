package server

import (
	"fmt"

	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// loadLanguages returns the shipped languages with the operator's files laid over them.
func loadLanguages(files []string, log *zap.Logger) (all text.Languages, err error) {
	all = all.All()
	for _, file := range files {
		var language *text.Language
		if all, language, err = all.WithFile(file); err != nil {
			return nil, fmt.Errorf("load a language: %w", err)
		}
		log.Info("loaded a language", zap.String("language", language.Tag()), zap.String("file", file), zap.Int("left_in_english", len(language.Missing())))
	}
	return all, nil
}
