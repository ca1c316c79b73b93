package variants

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/rollroom/rollroom/internal/fairy"
)

func perft(p *fairy.Position, depth int) (count int) {
	moves := p.Moves()
	if depth == 1 {
		return len(moves)
	}
	for _, move := range moves {
		next := p.After(move)
		count += perft(&next, depth-1)
	}
	return count
}

func TestPublishedMoveCounts(t *testing.T) {
	for _, c := range []struct {
		id, fen string
		counts  []int
	}{
		{"orthodox", "", []int{20, 400, 8902, 197_281, 4_865_609}},
		{"capablanca", "", []int{28, 784, 25_228, 805_128}},
		{"xiangqi", "", []int{44, 1920, 79_666}},
		{"shatranj", "", []int{16, 256, 4176, 68_122}},
		{"makruk", "", []int{23, 529, 12_012, 273_026}},
		// Peter McKenzie's "Kiwipete", for castling, en passant and pins.
		{"orthodox", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", []int{48, 2039, 97_862}},
	} {
		t.Run(c.id, func(t *testing.T) {
			t.Parallel()
			variant, _ := fairy.ParseVariant(Shipped().Find(c.id).GetDefinition())
			game := variant.Start()
			if c.fen != "" {
				game, _ = variant.ParseFEN(c.fen)
			}
			for i, want := range c.counts {
				if got := perft(game.Position(), i+1); got != want {
					t.Errorf("depth %d: got %d, want %d", i+1, got, want)
				}
			}
		})
	}
}

func folderWith(t *testing.T, files map[string]string) string {
	folder := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

var mine = strings.Replace(Shipped().Find("orthodox").GetDefinition(), "name = Chess", "name = Échecs", 1)

func TestFilesAsPeopleSaveThem(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(mine)
	list, _, err := Load(folderWith(t, map[string]string{
		"Marked.INI": "\ufeff" + mine, "crlf.ini": strings.ReplaceAll(mine, "\n", " \r\n"), "wide.ini": wide, "orthodox.ini": mine,
		"quoted.ini": strings.Replace(mine, "Échecs", "\"E\u0301checs\"", 1),
		"notes.txt":  "not a variant", "._crlf.ini": "\x00",
	}))
	if err != nil || len(list) != len(Shipped())+4 {
		t.Fatalf("got %d variants, %v", len(list), err)
	}
	for _, id := range []string{"marked", "crlf", "wide", "orthodox", "quoted"} {
		if name := list.Find(id).GetName(); name != "Échecs" {
			t.Errorf("%s is called %q", id, name)
		}
	}
}

func TestRefusedFolders(t *testing.T) {
	for want, files := range map[string]map[string]string{
		"mine.ini: line 15: moves: character 1": {"mine.ini": strings.Replace(mine, "moves = Q", "moves = xQ", 1)},
		"my game.ini: the file's name":          {"my game.ini": mine},
		"has 0 files that end in .ini":          {"mine.ini.txt": mine},
		"mine.ini: the file is empty":           {"mine.ini": "\ufeff\r\n"},
		"at most 8 KiB":                         {"mine.ini": mine + strings.Repeat("\n", 9000)},
		"can be played; v: pieceDrops":          {"all.ini": "[v:shogi]"},
	} {
		if _, _, err := Load(folderWith(t, files)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAFileWithIIStillPlaysButIsDoubted(t *testing.T) {
	list, flawed, err := Load(folderWith(t, map[string]string{"mine.ini": strings.Replace(mine, "= ifmnD", "= iifmnD", 1)}))
	if list.Find("mine") == nil || len(flawed) != 1 || !strings.Contains(flawed[0].Doubt.Error(), `[P] moves as if it had a single i: character 1: "ii"`) {
		t.Errorf("got %v, %v", flawed, err)
	}
}

func TestTheManualsExampleLoads(t *testing.T) {
	manual, _ := os.ReadFile("../../../../../docs/variant-files.md")
	_, example, _ := strings.Cut(string(manual), "```ini")
	example, _, _ = strings.Cut(example, "```")
	if list, _, err := Load(folderWith(t, map[string]string{"hop.ini": example})); list.Find("hop").GetName() != "Grasshoppers" {
		t.Error(err)
	}
}

func TestAFileOfFairyStockfishsAddsWhatPlays(t *testing.T) {
	const theirs = "\ufeff# Mine\r\n[Hill:kingofthehill]\r\nmustCapture = true \r\n[house:crazyhouse]\r\n[two words:chess]\r\n"
	folder := folderWith(t, map[string]string{"variants.ini": theirs, "mine.ini": mine})
	for path, added := range map[string]int{folder: 2, filepath.Join(folder, "variants.ini"): 1} {
		list, skipped, err := Load(path)
		if err != nil || len(list) != len(Shipped())+added || list.Find("hill").GetName() != "Hill" {
			t.Fatalf("%s: got %d variants, %v", path, len(list), err)
		}
		if len(skipped) != 2 || skipped[0].ID != "house" || !strings.Contains(skipped[1].Skipped.Error(), "its name is its id") {
			t.Errorf("skipped %v", skipped)
		}
	}
}
