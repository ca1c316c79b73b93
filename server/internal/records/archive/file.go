package archive

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"github.com/rollroom/rollroom/engine/record"
	"github.com/rollroom/rollroom/internal/jsonfile"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/games/variants"
)

// File is one game or more, in any known format. Each is decoded only when it is asked for.
type File struct {
	text    []byte
	games   [][]byte
	library games.Library
	admit   func(*Variant) error
}

// Open finds the games in UTF-8 or UTF-16 JSON. An error names the cause.
func Open(r io.Reader) (*File, error) {
	text, err := readAll(r)
	if err != nil {
		return nil, err
	}
	if len(text) < cap(text)/2 { // a file of many games is held for a while
		text = bytes.Clone(text)
	}
	f := &File{text: text, admit: func(*Variant) error { return nil }}
	if f.games, err = record.Split(text); err != nil {
		return nil, err
	}
	return f, nil
}

// OpenOffered is Open for a server. Its file also knows the library's games, and takes a
// variant only with the rules of one that is offered, since a stranger's could take long
// to replay. Such a game comes back with the server's own wording of those rules.
func OpenOffered(r io.Reader, library games.Library, offered variants.List) (*File, error) {
	f, err := Open(r)
	if err == nil {
		f.library, f.admit = library, func(v *Variant) error { return v.adopt(offered) }
	}
	return f, err
}

// Import returns the game of a file that has only one.
func Import(r io.Reader) (*Game, error) {
	f, err := Open(r)
	if err != nil {
		return nil, err
	}
	if f.Len() > 1 {
		return nil, fmt.Errorf("the file holds %d games, where one is wanted", f.Len())
	}
	return f.Game(0)
}

// Len returns how many games there are, good and bad.
func (f *File) Len() int { return len(f.games) }

// Text returns the whole file in UTF-8.
func (f *File) Text() []byte { return f.text }

// Game decodes and checks the game at an index. One of our own records comes back
// as it is. An error names the cause, but not the game.
func (f *File) Game(index int) (*Game, error) {
	game, foreign, err := f.decode(index)
	if foreign == nil && err == nil {
		_, err = game.Replay(f.library)
	}
	if err != nil {
		return nil, err
	}
	return game, nil
}

// decode also returns another tool's game as it was read, which played it through. Ours it leaves unchecked.
func (f *File) decode(index int) (game *Game, foreign *record.Record, _ error) {
	text, err := jsonfile.Check(f.games[index])
	if err != nil {
		return nil, nil, err
	}
	if text.IsOurs() {
		game, err = parse(text)
	} else if foreign, err = record.Parse(text); err == nil {
		game = convert(foreign)
	}
	if err != nil {
		return nil, nil, err
	}
	game.Source = source
	if v := game.Variant; v != nil {
		v.Definition = strings.TrimPrefix(v.Definition, "\ufeff")
		if err := f.admit(v); err != nil {
			return nil, nil, jsonfile.In("variant", err)
		}
	}
	game.Players.White.tidy("White")
	game.Players.Black.tidy("Black")
	return game, foreign, nil
}
