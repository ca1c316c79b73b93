package main

import (
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
)

const (
	playerPackage = "server/internal/tools/fairymatch/player"
	botPackage    = "server/internal/room/games/fairybot"
)

//go:embed player/main.go
var playerSource string

// build compiles the player in an empty folder, with the bot of a commit or, for "", of the working tree.
func build(folder, commit string) (program string, err error) {
	tree, err := output(".", "git", "rev-parse", "--show-toplevel")
	if err != nil {
		return "", err
	}
	if commit != "" {
		repository := tree
		tree = filepath.Join(folder, "tree")
		if err := unpack(repository, commit, tree); err != nil {
			return "", err
		}
	}
	program = filepath.Join(folder, "player")
	_, err = output(tree, "go", "build", "-trimpath", "-buildvcs=false", "-o", program, "./"+playerPackage)
	return program, err
}

// unpack writes a commit's files, and adds the player, which imports the bot from where that commit has it.
func unpack(repository, commit, tree string) error {
	player, archive := filepath.Join(tree, playerPackage), tree+".tar"
	if err := os.MkdirAll(player, 0o700); err != nil {
		return err
	}
	if _, err := output(repository, "git", "archive", "-o", archive, "--end-of-options", commit); err != nil {
		return err
	}
	files, err := output(tree, "tar", "-xvf", archive)
	if err != nil {
		return err
	}
	for file := range strings.FieldsSeq(files) {
		if strings.HasSuffix(file, "/fairybot/search.go") {
			return os.WriteFile(filepath.Join(player, "main.go"), []byte(strings.Replace(playerSource, botPackage, path.Dir(file), 1)), 0o600)
		}
	}
	return fmt.Errorf("%s has no fairy bot", commit)
}

func output(folder, program string, args ...string) (string, error) {
	cmd := exec.Command(program, args...)
	cmd.Dir = folder
	text, err := cmd.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w: %s", program, args[0], err, text)
	}
	return strings.TrimSpace(string(text)), nil
}
