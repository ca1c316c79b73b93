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
	english *pb.Table
	in      *text.Language
	table   *pb.Table
	encoded protoreflect.RawFields
}

// TableIn is TableFor in a language. The first viewer to ask pays for the encoding, and the others share it.
func (s *Scene) TableIn(in *text.Language, player string) (*pb.Table, protoreflect.RawFields) {
	english, encoded := s.TableFor(player)
	if in == text.English {
		return english, encoded
	}
	return s.translations.of(english, in)
}

func (ts *translations) of(english *pb.Table, in *text.Language) (*pb.Table, protoreflect.RawFields) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	for _, t := range ts.made {
		if t.english == english && t.in == in {
			return t.table, t.encoded
		}
	}
	table := translate(english, in)
	encoded := encodeTable(table)
	ts.made = append(ts.made, translation{english, in, table, encoded})
	return table, encoded
}

func translate(english *pb.Table, in *text.Language) *pb.Table {
	table := proto.CloneOf(english)
	table.Variant = in.GameWords(table.GetVariant())
	var args []*string
	wordings := []*string{&table.Variant}
	for _, player := range []*pb.Player{table.GetWhite(), table.GetBlack()} {
		if name := in.SeatName(player.GetName()); name != player.GetName() {
			player.Name, wordings = name, append(wordings, &player.Name)
		}
	}
	for _, action := range table.GetLastActions() {
		if action.Spoken = proto.CloneOf(in.Reword(action.GetSpoken())); action.Spoken != nil {
			wordings = append(wordings, &action.Spoken.Text)
		}
		for i := range action.GetSpoken().GetArgs() {
			args = append(args, &action.Spoken.Args[i])
		}
	}
	limit := max(tableBytes, proto.Size(english)+growthBytes)
	tooLarge := func() bool { return proto.Size(table) > limit }
	text.Shorten(args, tooLarge)
	text.Shorten(wordings, tooLarge)
	return table
}
