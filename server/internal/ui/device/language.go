package device

import (
	"cmp"
	"slices"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// SetLocale takes the locale that a source's client has asked for. A phone that names none follows its device.
func (d *Device) SetLocale(source *Source, locale string) {
	if locale != "" || source == d.Own() {
		source.language = d.c.Site.Languages.Match(locale)
	}
}

// Language returns the language in which a source is told everything.
func (d *Device) Language(source *Source) *text.Language {
	chosen := d.c.Site.Languages.Tagged(d.c.Profile.GetSettings().GetLanguage())
	return cmp.Or(chosen, source.language, d.Own().language, text.English)
}

// translateFigures translates the parts of a screen that came to it in English. Other viewers may share those.
func translateFigures(screen *pb.Screen, in *text.Language) {
	if screen.Plot = proto.CloneOf(screen.GetPlot()); screen.Plot != nil {
		screen.Plot.Label = in.Reword(screen.GetPlot().GetLabel())
	}
	if screen.Guide = proto.CloneOf(screen.GetGuide()); screen.Guide != nil {
		screen.Guide.Label, screen.Guide.About = in.GameWords(screen.GetGuide().GetPiece().GetName()), in.GameWords(screen.GetGuide().GetAbout())
	}
	screen.Bracket = proto.CloneOf(screen.GetBracket())
	for i, name := range screen.GetBracket().GetNames() {
		screen.Bracket.Names[i] = seatName(name, in)
	}
	screen.Podium = slices.Clone(screen.GetPodium())
	for i, medallist := range screen.GetPodium() {
		screen.Podium[i] = proto.CloneOf(medallist)
		screen.Podium[i].Name = seatName(medallist.GetName(), in)
	}
}

// seatName lets a name in a figure grow only a little, as a figure holds many.
func seatName(name string, in *text.Language) string {
	return text.Clip(in.SeatName(name), max(len(name), text.ShortBytes))
}
