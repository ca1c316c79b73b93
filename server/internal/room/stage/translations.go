package stage

import (
	"sync"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// Whatever a language's file says, these keep a table from filling its frame.
const (
	maxSpokenBytes = 240
	maxNameBytes   = 96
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
	table.Variant = text.Clip(in.GameWords(table.GetVariant()), maxNameBytes)
	for _, player := range []*pb.Player{table.GetWhite(), table.GetBlack()} {
		if player != nil {
			player.Name = text.Clip(in.SeatName(player.GetName()), maxNameBytes)
		}
	}
	for _, action := range table.GetLastActions() {
		if action.Spoken = in.Reword(action.GetSpoken()); proto.Size(action.GetSpoken()) > maxSpokenBytes {
			action.Spoken = &pb.Text{Id: action.GetSpoken().GetId(), Text: text.Clip(action.GetSpoken().GetText(), maxSpokenBytes)}
		}
	}
	return table
}
