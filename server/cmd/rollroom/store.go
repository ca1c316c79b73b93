package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/store/boltstore"
	"github.com/rollroom/rollroom/server/internal/store/stores"
)

// storeFlags choose a store.
type storeFlags struct {
	Data  string `xor:"store" placeholder:"DIR" help:"The folder of the embedded store (default: rollroom in the user's data folder)."`
	Redis string `xor:"store" placeholder:"URL" help:"Use Redis, such as redis://localhost:6379."`
}

// with opens the store for the length of one call.
func (f storeFlags) with(ctx context.Context, use func(store.Store, store.Bus) error) error {
	dir, err := f.dataDir()
	if err != nil {
		return err
	}
	s, bus, err := stores.Open(ctx, dir, f.Redis, zap.NewNop())
	if err != nil {
		return err
	}
	return errors.Join(use(s, bus), s.Close())
}

// withExisting is with, but does not take a mistyped folder for an empty store.
func (f storeFlags) withExisting(ctx context.Context, use func(store.Store, store.Bus) error) error {
	if dir, _ := f.dataDir(); dir != "" {
		if _, err := os.Stat(filepath.Join(dir, boltstore.FileName)); err != nil {
			return fmt.Errorf("there is no store to open: %w", err)
		}
	}
	return f.with(ctx, use)
}

// dataDir returns the embedded store's folder, or nothing with Redis.
func (f storeFlags) dataDir() (string, error) {
	if f.Data != "" || f.Redis != "" {
		return f.Data, nil
	}
	base, err := userDataDir()
	if err != nil {
		return "", fmt.Errorf("%w; choose a folder with --data", err)
	}
	return filepath.Join(base, "rollroom"), nil
}

func userDataDir() (string, error) {
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		return os.UserConfigDir() // these keep data and settings together
	}
	if dir := os.Getenv("XDG_DATA_HOME"); dir != "" {
		return dir, nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share"), err
}
