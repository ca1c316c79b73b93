package stage

import (
	"sync"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// Whatever a language's file says, a table leaves room in its frame for a screen:
// it takes at most tableBytes, or growthBytes more than in English.
const (
	tableBytes  = 800
	growthBytes = 96
)

// translations are a picture's tables in the languages that its viewers have asked for so far.
type translations struct {
	mu   sync.Mutex
	made []translation
}

type translation struct {
	outlook *Outlook // nil for players
	in      *text.Language
	table   *pb.Table
	encoded protoreflect.RawFields
}

// TableIn returns the table as a player may see it, in a language. The first viewer to ask pays for it, and the others share it.
func (s *Scene) TableIn(in *text.Language, player string) *pb.Table {
	outlook := s.outlookFor(player)
	if in == text.English && outlook == nil {
		return s.Table
	}
	return s.shared.translations.of(&s.Picture, outlook, in).table
}

// EncodedIn returns a View of only TableIn, encoded.
func (s *Scene) EncodedIn(in *text.Language, player string) protoreflect.RawFields {
	switch outlook := s.outlookFor(player); {
	case in != text.English:
		return s.shared.translations.of(&s.Picture, outlook, in).encoded
	case outlook != nil:
		return s.watched
	default:
		return s.Encoded
	}
}

func (ts *translations) of(english *Picture, outlook *Outlook, in *text.Language) translation {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	for _, t := range ts.made {
		if t.outlook == outlook && t.in == in {
			return t
		}
	}
	table := proto.CloneOf(english.Table)
	if outlook != nil {
		outlook.putIn(table)
	}
	if in != text.English {
		translate(table, english.Spoken, in)
	}
	made := translation{outlook, in, table, encodeTable(table)}
	ts.made = append(ts.made, made)
	return made
}

func translate(table *pb.Table, spoken []text.Text, in *text.Language) {
	limit := max(tableBytes, proto.Size(table)+growthBytes)
	table.Variant = in.GameWords(table.GetVariant())
	var args []*string
	wordings := []*string{&table.Variant}
	for _, player := range []*pb.Player{table.GetWhite(), table.GetBlack()} {
		if name := in.SeatName(player.GetName()); name != player.GetName() {
			player.Name, wordings = name, append(wordings, &player.Name)
		}
	}
	for i, action := range table.GetLastActions() {
		if i < len(spoken) && !spoken[i].IsZero() { // else it stays in English
			action.Spoken = proto.CloneOf(in.Word(spoken[i]))
		}
		if action.Spoken != nil {
			wordings = append(wordings, &action.Spoken.Text)
		}
		for i := range action.GetSpoken().GetArgs() {
			args = append(args, &action.Spoken.Args[i])
		}
	}
	tooLarge := func() bool { return proto.Size(table) > limit }
	text.Shorten(args, tooLarge)
	text.Shorten(wordings, tooLarge)
}
