package main

import (
	"regexp"
	"testing"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protopath"
	"google.golang.org/protobuf/reflect/protorange"

	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// viewBytes leaves room for a frame's answers and its own fields.
const viewBytes = 1875

// englishWords are in lower case, which the gallery's names are not.
var englishWords = regexp.MustCompile(`\b[a-z]{3,} [a-z]{2,}\b`)

// Russian takes the most bytes, and any English stands out in it.
func TestEveryViewInRussianIsTranslatedAndFitsAFrame(t *testing.T) {
	language = site.Languages.Tagged("ru")
	defer func() { language = text.English }()
	for _, view := range fullGallery().views {
		if size := proto.Size(view); size > viewBytes {
			t.Errorf("%s has %d bytes", view.GetScreen().GetName(), size)
		}
		err := protorange.Range(view.ProtoReflect(), func(at protopath.Values) error {
			if words, _ := at.Index(-1).Value.Interface().(string); englishWords.MatchString(words) {
				t.Errorf("%s has %q at %v", view.GetScreen().GetName(), words, at.Path)
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}
