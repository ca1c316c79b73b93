package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	client "github.com/rollroom/rollroom/clients/go"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

type keysCommand struct {
	URL  []string `required:"" sep:"none" placeholder:"URL" help:"The server, as ws://HOST/ws or the address that it prints. Repeat it for other nodes to fall back on."`
	DFEN string   `required:"" name:"dfen" help:"The position to start from. Its dice are the first roll."`
	Flip bool     `help:"Turn the board for Black."`
}

var (
	keyButtons = map[string]pb.Button{
		"up":    pb.Button_BUTTON_UP,
		"down":  pb.Button_BUTTON_DOWN,
		"left":  pb.Button_BUTTON_LEFT,
		"right": pb.Button_BUTTON_RIGHT,
		"ok":    pb.Button_BUTTON_OK,
		"back":  pb.Button_BUTTON_BACK,
		"menu":  pb.Button_BUTTON_MENU,
	}
	keyPhases = map[byte]pb.KeyPhase{
		'+': pb.KeyPhase_KEY_PHASE_DOWN,
		'=': pb.KeyPhase_KEY_PHASE_REPEAT,
		'-': pb.KeyPhase_KEY_PHASE_UP,
	}
	emptySquares = regexp.MustCompile(`\.+`)
)

// Help is the command's long description.
func (*keysCommand) Help() string {
	return "Reads a key a line: up, down, left, right, ok, back or menu. A bare word is a whole press; " +
		"+ok is the key going down, =ok a repeat and -ok its release. " +
		"Prints the cursor, the selected square and the placement as a line of JSON, at the start and after each key."
}

// Run starts a game for two on one remote, and plays the keys that it reads.
func (c *keysCommand) Run(ctx context.Context, std streams) error {
	device, err := dial(ctx, std, client.Options{URLs: c.URL, Name: "rollroom keys"})
	if err != nil {
		return err
	}
	defer device.Close()
	if err := device.Configure(ctx, &pb.Configure{TurnBoard: &c.Flip}); err != nil {
		return fmt.Errorf("cannot set the board's orientation: %w", err)
	}
	if err := device.Create(ctx, &pb.Create{Mode: pb.Mode_MODE_HOT_SEAT, Dfen: c.DFEN}); err != nil {
		return fmt.Errorf("cannot start the game: %w", err)
	}

	out := json.NewEncoder(std.out)
	if err := out.Encode(keysLineOf(device.View())); err != nil {
		return err
	}
	return eachLine(ctx, std.in, func(word string) error {
		button, phase, err := parseKey(word)
		if err != nil {
			return err
		}
		if err := device.Key(ctx, button, phase); err != nil && !refusedByGame(err) {
			return err
		}
		return out.Encode(keysLineOf(device.View()))
	})
}

// parseKey reads a word that is not empty, such as "ok" or "+left".
func parseKey(word string) (pb.Button, pb.KeyPhase, error) {
	name, phase := word, pb.KeyPhase_KEY_PHASE_PRESS
	if marked, ok := keyPhases[word[0]]; ok {
		name, phase = word[1:], marked
	}
	button, ok := keyButtons[strings.ToLower(name)]
	if !ok {
		return 0, 0, fmt.Errorf("%q is not a key: give one of up, down, left, right, ok, back and menu, bare or after +, = or -", word)
	}
	return button, phase, nil
}

// refusedByGame tells a key that had no effect, as can happen on any remote,
// from one that the server could not deal with.
func refusedByGame(err error) bool {
	refusal, ok := errors.AsType[*client.Refusal](err)
	return ok && (refusal.Reason == pb.Reason_REASON_STALE ||
		refusal.Reason == pb.Reason_REASON_NOT_YOUR_TURN ||
		refusal.Reason == pb.Reason_REASON_ILLEGAL)
}

// keysLine is one line of output. What is not showing is null.
type keysLine struct {
	Cursor    *string `json:"cursor"`
	Selected  *string `json:"selected"`
	Placement *string `json:"placement"`
}

func keysLineOf(view *pb.View) keysLine {
	rows := strings.Join(view.GetTable().GetBoard().GetRows(), "/")
	placement := emptySquares.ReplaceAllStringFunc(rows, func(run string) string { return strconv.Itoa(len(run)) })
	return keysLine{
		Cursor:    nullIfEmpty(view.GetFocus().GetCursor()),
		Selected:  nullIfEmpty(view.GetFocus().GetInHand()),
		Placement: nullIfEmpty(placement),
	}
}

func nullIfEmpty(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}
