package release1

import (
	"regexp"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/cluster/wire"
)

// sentences are all the ways in which release 1 words a move, the outermost first. Its rooms
// send only the English, so this table must stay for as long as they are to be translated.
var sentences = []struct {
	key  string
	form *regexp.Regexp
}{
	{"action.undone", regexp.MustCompile(`^Taken back: (.+)$`)},
	{"action.promotion", regexp.MustCompile(`^(.+) and becomes a (.+)$`)},
	{"action.unload", regexp.MustCompile(`^(.+) and drops the (.+) on ([a-z]\d+)$`)},
	{"action.capture", regexp.MustCompile(`^(.+) from ([a-z]\d+) takes the (.+) on ([a-z]\d+)$`)},
	{"action.taking", regexp.MustCompile(`^(.+) from ([a-z]\d+) to ([a-z]\d+) takes (.+)$`)},
	{"action.move", regexp.MustCompile(`^(.+) from ([a-z]\d+) to ([a-z]\d+)$`)},
	{"action.castling", regexp.MustCompile(`^(.+) castles to ([a-z]\d+)$`)},
	{"action.pass", regexp.MustCompile(`^(.+) passes$`)},
	{"list.and", regexp.MustCompile(`^(the .+) and (the .+|more)$`)},
	{"list.more", regexp.MustCompile(`^more$`)},
	{"piece.on", regexp.MustCompile(`^the (.+) on ([a-z]\d+)$`)},
	{"piece.white", regexp.MustCompile(`^white (.+)$`)},
	{"piece.black", regexp.MustCompile(`^black (.+)$`)},
}

// wordingOf takes a move, or a part of one, apart. A square or a piece's name is left as a literal.
func wordingOf(english string) *wire.Wording {
	for _, s := range sentences {
		if parts := s.form.FindStringSubmatch(english); parts != nil {
			return &wire.Wording{Key: s.key, Args: wire.Each(parts[1:], wordingOf)}
		}
	}
	return &wire.Wording{Literal: english}
}

// wordMoves gives a scene the wordings that a later release would have sent.
func wordMoves(scene *wire.Scene, table *pb.Table) {
	for _, action := range table.GetLastActions() {
		scene.Spoken = append(scene.Spoken, wordingOf(action.GetSpoken().GetText()))
	}
	if hint := scene.GetChoosing().GetHint(); hint != nil {
		scene.Choosing.HintWording = wordingOf(hint.GetText())
	}
}
