package text

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

func with(t *testing.T, name, content string) (Languages, *Language) {
	t.Helper()
	all, added, err := Languages(nil).With(name, []byte(content))
	if err != nil {
		t.Fatal(err)
	}
	return all, added
}

func reads(t *testing.T, got *pb.Text, want string) {
	t.Helper()
	if got.GetText() != want {
		t.Errorf("%s reads %q, want %q", got.GetId(), got.GetText(), want)
	}
}

func TestALocaleGetsTheNearestLanguage(t *testing.T) {
	all, _ := with(t, "pt-BR.toml", `"home.watch" = "Assistir"`)
	all, _, _ = all.With("zh.toml", []byte(`"home.watch" = "观战"`))
	for locale, want := range map[string]string{
		"de": "de", "DE-at": "de", "de_CH": "de", "ja-JP-u-ca-japanese": "ja", "pt-BR": "pt-BR", "pt": "pt-BR", "zh-CN": "zh",
		"": "en", "en-GB": "en", "fr": "en", "uk": "en", "zh-TW": "en", "zh-Hant": "en", "und": "en", "not a tag": "en", strings.Repeat("x", 4000): "en",
	} {
		if got := all.Match(locale).Tag(); got != want {
			t.Errorf("%.20q gets %s, want %s", locale, got, want)
		}
	}
}

func TestCountsTakeTheirLanguagesPluralForms(t *testing.T) {
	_, polish := with(t, "pl.toml", `points = { one = "jeden punkt", few = "{{.count}} punkty", many = "{{.count}} punktów", other = "{{.count}} punktu" }`)
	russian := Languages(nil).Tagged("ru")
	for count, want := range map[int][2]string{
		1: {"jeden punkt", "1 очко"}, 2: {"2 punkty", "2 очка"}, 5: {"5 punktów", "5 очков"}, 12: {"12 punktów", "12 очков"}, 21: {"21 punktów", "21 очко"},
	} {
		reads(t, polish.Word(New("points", count)), want[0])
		reads(t, russian.Word(New("points", count)), want[1])
	}
}

func TestAFileChangesOnlyWhatItNames(t *testing.T) {
	_, french := with(t, "fr.toml", `"bracket.beat" = "{{.loser}} a perdu contre {{.name}}"`)
	worded := french.Word(New("bracket.beat", "Ann", "{{.name}}"))
	reads(t, worded, "{{.name}} a perdu contre Ann")
	if args := fmt.Sprint(worded.GetArgs()); args != "[Ann {{.name}}]" {
		t.Errorf("the arguments are %s, and not in the English order", args)
	}
	reads(t, french.Word(New("points", 0)), "0 points") // by the English rule, as French has "0 point"

	all, swiss := with(t, "ours.de-CH.toml", `"side.white" = "Weiss"`)
	reads(t, swiss.Word(New("side.white")), "Weiss")
	reads(t, swiss.Word(New("side.black")), "Schwarz")
	reads(t, all.Match("de").Word(New("side.white")), "Weiß")

	all, _ = with(t, "en.toml", `"home.title" = "Club Night"`)
	reads(t, all.Match("").Word(New("home.title")), "Club Night")
	reads(t, New("home.title").Wire(), "Dice Chess")
}

func TestAFileAsWindowsSavesItReadsTheSame(t *testing.T) {
	const file = "# Français\r\n\"side.random\" = \"Aléatoire\"\r\n"
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(file)
	if err != nil {
		t.Fatal(err)
	}
	for _, content := range []string{file, "\ufeff" + file, wide} {
		_, french := with(t, "fr.toml", content)
		reads(t, french.Word(New("side.random")), "Aléatoire")
	}
}

func TestAFilesMistakesAreNamed(t *testing.T) {
	for _, c := range []struct{ name, content, want string }{
		{"french.toml", `"home.watch" = "Voir"`, "french.toml: name the file after its language's tag"},
		{"tlh.toml", `"home.watch" = "bej"`, `the plural rules of the language "tlh" are not known`},
		{"fr.toml", "# nothing", "no wordings"},
		{"fr.toml", strings.Repeat("#", maxFileBytes+1), "the file is over"},
		{"fr.toml", "\n\"home.watch\" = Voir", "line 2"},
		{"fr.toml", "\n\"side.random\" = \"Al\xe9atoire\"", "line 2"},
		{"fr.toml", "points = \"{{.count}}\"\npoints = \"{{.count}}\"", "line 2"},
		{"fr.toml", `"home.wacth" = "Voir"`, `fr.toml: "home.wacth": unknown key`},
		{"fr.toml", `home.watch = "Voir"`, "a key with dots needs quotes"},
		{"fr.toml", `"home.watch" = 3`, "must be in quotes"},
		{"fr.toml", `"home.watch" = " "`, "is empty"},
		{"fr.toml", `"home.watch" = "` + strings.Repeat("x", maxWordingBytes+1) + `"`, "the wording is over"},
		{"fr.toml", `"home.watch" = { one = "Voir", other = "Voir" }`, "has no count"},
		{"fr.toml", `"home.greeting" = "Bonjour"`, "missing argument {{.name}}"},
		{"fr.toml", `"home.greeting" = "{{.name}} {{.nom}}"`, "unknown argument {{.nom}}"},
		{"fr.toml", `"home.greeting" = "{{.name}} {{printf \"%9999d\" 1}}"`, "only an argument"},
		{"ru.toml", `points = { one = "{{.count}}", other = "{{.count}}" }`, `missing plural form "few"; this language has one, few, many, other`},
		{"ru.toml", `points = { one = "очко", few = "{{.count}}", many = "{{.count}}", other = "{{.count}}" }`, `form "one": missing argument {{.count}}`},
		{"de.toml", `points = { one = "{{.count}}", few = "{{.count}}", other = "{{.count}}" }`, `unknown plural form "few"; this language has one, other`},
		{"ja.toml", `points = { one = "{{.count}}", other = "{{.count}}" }`, `unknown plural form "one"`},
		{"fr.toml", "a = \"1\"\nb = \"2\"", "\"a\": unknown key\nfr.toml: \"b\": unknown key"},
	} {
		if _, _, err := Languages(nil).With(c.name, []byte(c.content)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.60s: got %v, want %q", c.content, err, c.want)
		}
	}
}

func TestATextThatCameInEnglishIsKnownByItsID(t *testing.T) {
	german := Languages(nil).Tagged("de")
	for _, said := range []Text{New("confirm.yes#friend"), New("refusal.friends_full", 100)} {
		got := german.Reword(said.Wire())
		if reads(t, got, german.Word(said).GetText()); got.GetText() == said.String() {
			t.Errorf("%q is left in English", said)
		}
	}
	reads(t, german.Reword(&pb.Text{Id: "side.white", Text: "As another release put it"}), "Weiß")
	reads(t, german.Reword(&pb.Text{Id: "from.a.later.release", Text: "Kept"}), "Kept")
}

func TestOnlyNamesThatTheServerGaveAreTranslated(t *testing.T) {
	german := Languages(nil).Tagged("de")
	for name, want := range map[string]string{
		"Easy bot": "Bot (Leicht)", "Deleted player": "Gelöschter Spieler", "Ann (bot)": "Ann (Bot)", "My bot": "My bot", "Easy": "Easy", "pawn": "pawn",
	} {
		reads(t, german.Word(New("seat.name", name)), want)
	}
	reads(t, german.Word(New("tournament.name", "Guest")), "Guest")
	reads(t, german.Word(New("notice.announcement", "White")), "White")
}

// In French the form "one" stands for 0 too, so it needs its count.
func TestTheEnglishFileIsASoundStartForTheManualsFrenchOne(t *testing.T) {
	if _, french := with(t, "fr.toml", EnglishFile); len(french.Missing()) > 0 {
		t.Errorf("it lacks %v", french.Missing())
	}
}
