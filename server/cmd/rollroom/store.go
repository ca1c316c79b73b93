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
	"github.com/rollroom/rollroom/server/internal/store/backup"
	"github.com/rollroom/rollroom/server/internal/store/boltstore"
	"github.com/rollroom/rollroom/server/internal/store/stores"
)

// storeFlags choose a store.
type storeFlags struct {
	Data  string `xor:"store" placeholder:"DIR" help:"The folder of the embedded store (default: rollroom in the user's data folder)."`
	Redis string `xor:"store" placeholder:"URL" help:"Use Redis, such as redis://localhost:6379."`
}

// withExisting opens the store for the length of one call. It does not take a mistyped folder for an empty store.
func (f storeFlags) withExisting(ctx context.Context, use func(store.Store, store.Bus) error) error {
	dir, err := f.dataDir()
	if err != nil {
		return err
	}
	if _, err := os.Stat(filepath.Join(dir, boltstore.FileName)); dir != "" && err != nil {
		return fmt.Errorf("there is no store to open: %w", err)
	}
	s, bus, err := stores.Open(ctx, dir, f.Redis, zap.NewNop())
	if err != nil {
		return err
	}
	return errors.Join(use(s, bus), s.Close())
}

// withSource is withExisting, but reads a file that is in use through its server.
func (f storeFlags) withSource(ctx context.Context, use func(backup.Source) error) error {
	if dir, _ := f.dataDir(); dir != "" {
		if running, err := stores.Dial(ctx, dir); err == nil {
			defer running.Close()
			return use(running)
		}
	}
	return f.withExisting(ctx, func(s store.Store, _ store.Bus) error { return use(s) })
}

// fill opens or creates the store for one call, and says where it has put any damaged file.
func (f storeFlags) fill(ctx context.Context, use func(store.Store) error) (aside string, _ error) {
	if f.Redis != "" {
		return "", f.withExisting(ctx, func(s store.Store, _ store.Bus) error { return use(s) })
	}
	dir, err := f.dataDir()
	if err != nil {
		return "", err
	}
	return boltstore.Fill(dir, use)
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
