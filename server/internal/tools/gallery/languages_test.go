package main

import (
	"regexp"
	"testing"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protopath"
	"google.golang.org/protobuf/reflect/protorange"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// frameBytes leaves room for a frame's answers and its own fields.
const frameBytes = 1875

func viewsIn(l *text.Language) []*pb.View {
	language = l
	defer func() { language = text.English }()
	return fullGallery().views
}

// englishWords are in lower case, which the gallery's names are not.
var englishWords = regexp.MustCompile(`\b[a-z]{3,} [a-z]{2,}\b`)

func TestEveryViewIsTranslatedAndFitsAFrame(t *testing.T) {
	for _, l := range site.Languages.All()[1:] {
		for _, view := range viewsIn(l) {
			if size := proto.Size(view); size > frameBytes {
				t.Errorf("%s: %s has %d bytes", l.Tag(), view.GetScreen().GetName(), size)
			}
			if l.Tag() != "ru" { // English stands out in it
				continue
			}
			must(0, protorange.Range(view.ProtoReflect(), func(at protopath.Values) error {
				if words, _ := at.Index(-1).Value.Interface().(string); englishWords.MatchString(words) {
					t.Errorf("%s has %q at %v", view.GetScreen().GetName(), words, at.Path)
				}
				return nil
			}))
		}
	}
}
