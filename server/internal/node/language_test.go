package node_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/testing/servertest"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

func tvIn(s *server, locale string) *tv { return s.Connect(&pb.Hello{Locale: locale}) }

// runInEachLanguage runs a test in the shipped languages, and in an operator's whose wordings are nearly as long as they may be.
func runInEachLanguage(t *testing.T, test func(t *testing.T, s *server)) {
	wordiest := strings.ReplaceAll(text.EnglishFile, ` = "`, ` = "`+strings.Repeat("ij", 200))
	all, _, err := text.Languages(nil).With("nl.toml", []byte(wordiest))
	fine(t, err)
	for _, language := range all {
		t.Run(language.Tag(), func(t *testing.T) {
			run(t, func(t *testing.T, s *server) {
				s.Languages, s.Locale = all, language.Tag()
				s.Restart()
				test(t, s)
			})
		})
	}
}

// wordedIn is how a shipped language puts a text.
func wordedIn(tag, key string, args ...any) string {
	return text.Languages(nil).Tagged(tag).Word(text.New(key, args...)).GetText()
}

func lastSpoken(viewer *tv) string {
	actions := viewer.Table().GetLastActions()
	return actions[len(actions)-1].GetSpoken().GetText()
}

// lastRefusal returns the wording of the latest refusal in an answer.
func lastRefusal(t *testing.T, device *tv) (worded string) {
	for _, frame := range device.Frames() {
		message := &pb.ServerMessage{}
		fine(t, proto.Unmarshal(frame, message))
		for _, answer := range message.GetAnswers() {
			if answer.GetRefusal() != nil {
				worded = answer.GetRefusal().GetText().GetText()
			}
		}
	}
	return worded
}

func TestEachViewerOfAGameReadsItInTheirOwnLanguageOnAnyNode(t *testing.T) {
	runCluster(t, func(t *testing.T, a, b, c *server) {
		white, black := tvIn(a, "de-AT"), tvIn(b, "ru")
		white.Create(&pb.Create{Mode: online, Dfen: threePawns})
		black.Join(white.Table().GetCode())
		viewers := map[*tv]string{white: "de", black: "ru", tvIn(c, "ja"): "ja", tvIn(c, "es-MX"): "es", tvIn(c, "fr"): "en", tvIn(a, "ru"): "ru"}
		for viewer := range viewers {
			if viewer.Table() == nil {
				equal(t, "watching", viewer.Watch(white.Table().GetGame()), accepted)
			}
		}
		white.Move("e2e4")
		for viewer, tag := range viewers {
			equal(t, "the move", lastSpoken(viewer), wordedIn(tag, "action.move", text.New("piece.white", text.New("piece.pawn")), "e2", "e4"))
			equal(t, "the tag", viewer.View().GetLanguage(), text.Languages(nil).Tagged(tag).ViewTag())
		}
		equal(t, "the prompt", white.Screen().GetPrompt().GetText(), wordedIn("de", "prompt.pick"))
		black.Try(left)
		equal(t, "a refusal from another node", lastRefusal(t, black), wordedIn("ru", "refusal.not_your_turn"))
	})
}

func TestTheLanguageSettingComesBeforeTheLocaleAndOutlivesACrash(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		device := tvIn(s, "ja")
		device.Create(&pb.Create{Mode: hotSeat, Dfen: threePawns})
		device.Press(servertest.Menu)
		device.Choose("menu.settings", "setting.language")
		device.Expect("settings", "Language", "English")
		device.Press(right)
		device.Expect("settings", wordedIn("de", "settings.title"), "Deutsch")

		s.Restart()
		equal(t, "after a crash", device.View().GetLanguage(), "de")
		equal(t, "the board behind", device.Table().GetWhite().GetName(), wordedIn("de", "side.white"))
		device.Press(left, left)
		equal(t, "automatic again", device.View().GetLanguage(), "ja")
	})
}

func TestAPhoneReadsItsOwnLocaleOrElseItsTVs(t *testing.T) {
	for locale, want := range map[string]string{"ru": "ru", "": "de"} {
		run(t, func(t *testing.T, s *server) {
			device := tvIn(s, "de")
			device.Create(&pb.Create{Mode: hotSeat, Dfen: threePawns})
			openPairing(device)
			hello := scan(t, device)
			hello.Locale = locale
			phone := s.Connect(hello)
			equal(t, "the phone's table", phone.Table().GetWhite().GetName(), wordedIn(want, "side.white"))
			equal(t, "the TV's", device.Table().GetWhite().GetName(), wordedIn("de", "side.white"))
		})
	}
}

func TestAShippedFairyGameIsTranslated(t *testing.T) {
	run(t, func(t *testing.T, s *server) {
		device := tvIn(s, "ru")
		device.Create(&pb.Create{Mode: hotSeat, Variant: "menagerie", Dfen: lionsMeal})
		device.Steer("d4")
		guide := device.Screen().GetGuide()
		equal(t, "the game", device.Table().GetVariant(), wordedIn("ru", "builtin.menagerie"))
		equal(t, "the guide", fmt.Sprint(guide.GetPiece().GetName(), guide.GetLabel(), guide.GetAbout()),
			fmt.Sprint("Lion", wordedIn("ru", "builtin.lion"), wordedIn("ru", "builtin.lion.about")))
		click(device, "d4 d5 e5")
		equal(t, "the move", lastSpoken(device), "лев белых с d4 на e5, взятие: пешка на d5 и пешка на e5")
	})
}

func TestACursorKeyCostsTheSameInAnyLanguage(t *testing.T) {
	cost := func(t *testing.T, locale string) float64 {
		fewest := math.Inf(1) // a pool that the collector has emptied adds to some runs
		run(t, func(_ *testing.T, s *server) {
			white := tvIn(s, locale)
			white.Create(&pb.Create{Mode: online, Dfen: threePawns})
			tvIn(s, locale).Join(white.Table().GetCode())
			for range 100 {
				fewest = min(fewest, testing.AllocsPerRun(1, func() { white.Press(left, right) }))
			}
		})
		return fewest
	}
	if english, russian := cost(t, ""), cost(t, "ru"); russian > english {
		t.Errorf("%v allocations in Russian, and %v in English", russian, english)
	}
}
