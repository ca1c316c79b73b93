package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	client "github.com/rollroom/rollroom/clients/go"
	"github.com/rollroom/rollroom/clients/terminal"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

type playCommand struct {
	URL    string `default:"ws://localhost:8080/ws" placeholder:"URL" help:"The server, as ws://HOST/ws or the address that it prints (default: ${default})."`
	Join   string `xor:"game" placeholder:"CODE" help:"Take the open seat of a game."`
	Watch  string `xor:"game" placeholder:"CODE|ID" help:"Watch a game."`
	Review string `xor:"game" placeholder:"ID" help:"Open a finished or imported game in the trainer."`
	Name   string `help:"Change the name that other players see."`
	Guest  bool   `help:"Be a new device, and keep no token: for a second player on one machine."`
	credentialFlag
}

// Help is the command's long description.
func (*playCommand) Help() string {
	return "Arrows or hjkl move, Enter or Space is OK, Escape or Backspace is Back, m is Menu, [ and ] step through a review, and q quits. " +
		"The token for each server is kept under rollroom/tokens in your configuration folder."
}

// Run shows the server's screens in the terminal until the player quits.
func (c *playCommand) Run(ctx context.Context, std streams) error {
	var tokens tokenFile
	var token string
	if !c.Guest {
		var err error
		if tokens, token, err = tokenFor(c.URL); err != nil {
			return err
		}
	}
	device, err := dial(ctx, std, client.Options{URLs: []string{c.URL}, Token: token, Credential: c.credential(), Name: "rollroom play", Locale: environmentLocale()})
	if err != nil {
		return err
	}
	defer device.Close()
	if err := errors.Join(tokens.save(device.Token()), c.request(ctx, device)); err != nil {
		return err
	}
	return errors.Join(terminal.Run(ctx, device, std.in, std.out), tokens.save(device.Token()))
}

func (c *playCommand) request(ctx context.Context, device *client.Client) error {
	if c.Name != "" {
		if err := device.Configure(ctx, &pb.Configure{Name: &c.Name}); err != nil {
			return err
		}
	}
	switch {
	case c.Join != "":
		return device.Join(ctx, c.Join)
	case c.Watch != "":
		return device.Watch(ctx, c.Watch)
	case c.Review != "":
		return device.Review(ctx, &pb.Review{Game: c.Review})
	default:
		return nil
	}
}

// tokenFile is a path, or empty to keep nothing.
type tokenFile string

// tokenFor returns a server's file and the token to greet it with. A server under
// a path has a file of its own, and until that is written its host's token is tried.
func tokenFor(server string) (file tokenFile, token string, _ error) {
	home, err := routeURL(server, "")
	if err != nil {
		return "", "", err
	}
	address, err := url.Parse(home)
	if err != nil {
		return "", "", err
	}
	folder, err := os.UserConfigDir()
	if err != nil {
		return "", "", fmt.Errorf("nowhere to keep a token, so try --guest: %w", err)
	}
	named := func(name string) tokenFile {
		return tokenFile(filepath.Join(folder, "rollroom", "tokens", url.QueryEscape(name)))
	}
	file = named(address.Host + address.Path)
	if token, err = file.load(); token == "" && err == nil {
		token, err = named(address.Host).load()
	}
	return file, token, err
}

func (f tokenFile) load() (string, error) {
	token, err := os.ReadFile(string(f))
	if f == "" || errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return strings.TrimSpace(string(token)), err
}

func (f tokenFile) save(token string) error {
	if kept, _ := f.load(); f == "" || kept == token {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(string(f)), 0o700); err != nil {
		return err
	}
	return os.WriteFile(string(f), []byte(token+"\n"), 0o600)
}
