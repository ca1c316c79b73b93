package lobby

import (
	"errors"
	"fmt"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// reserveMany returns count codes, each of which leads to its own index.
func reserveMany(t *testing.T, space *codeSpace, kind string, count int) []string {
	t.Helper()
	codes := make([]string, count)
	for i := range codes {
		var err error
		if codes[i], err = space.reserve(t.Context(), kind, strconv.Itoa(i), strconv.Itoa(i), time.Hour); err != nil {
			t.Fatalf("code %d: %v", i, err)
		}
	}
	return codes
}

func TestCodesGrowAndStayHardToGuessWith300000InUse(t *testing.T) {
	space := &codeSpace{store: &storetest.Memory{}}
	inUse := map[int]uint64{}
	for i, code := range reserveMany(t, space, gameCodes, 300_000) {
		inUse[len(code)]++
		if i < 200 && len(code) != 6 || len(code) != stage.CodeLength(code) {
			t.Fatalf("code %d is %s", i, code)
		}
		if target, err := space.lookUp(t.Context(), gameCodes, code); target != strconv.Itoa(i) {
			t.Fatalf("code %d leads to %q, %v", i, target, err)
		}
	}
	t.Log("in use, by length:", inUse)
	for _, length := range codeLengths {
		if n := inUse[length.digits]; n == 0 || n > length.count/1000 {
			t.Errorf("%d of the %d codes with %d digits are in use", n, length.count, length.digits)
		}
	}
}

func TestEachKindOfCodeGrowsByItselfAndShrinksAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		space := &codeSpace{store: &storetest.Memory{}}
		for _, kind := range []string{gameCodes, friendCodes, uploadCodes} {
			if _, err := space.lookUp(t.Context(), kind, "888888"); !errors.Is(err, text.ErrNoGame) || errors.Is(err, stage.ErrCodeGoesOn) {
				t.Errorf("%s: with no long code, six wrong digits give %v", kind, err)
			}
			codes := reserveMany(t, space, kind, 801)
			if len(codes[0]) != 6 || len(codes[800]) != 9 {
				t.Fatalf("%s: the codes run from %s to %s", kind, codes[0], codes[800])
			}
			if _, err := space.lookUp(t.Context(), kind, codes[800][:6]); !errors.Is(err, stage.ErrCodeGoesOn) {
				t.Errorf("%s: the start of a long code gives %v", kind, err)
			}
			for i := range codes {
				if err := space.releaseDrawn(t.Context(), kind, strconv.Itoa(i), strconv.Itoa(i)); err != nil {
					t.Fatal(err)
				}
			}
			time.Sleep(fullFor)
			if code, err := space.reserve(t.Context(), kind, "new", "new", time.Hour); len(code) != 6 {
				t.Errorf("%s: once all are free again: %s, %v", kind, code, err)
			}
		}
	})
}

func TestNoLongCodeBeginsWithACodeOfRelease1(t *testing.T) {
	s := &storetest.Memory{}
	for start := 800_000; start < 820_000; start++ {
		if err := s.Swap(t.Context(), fmt.Sprint(gameCodes, start), nil, []byte("old"), 0); err != nil {
			t.Fatal(err)
		}
	}
	space := &codeSpace{store: s}
	for _, code := range reserveMany(t, space, gameCodes, 1000) {
		if target, _ := space.lookUp(t.Context(), gameCodes, code[:6]); target == "old" {
			t.Fatalf("a keypad would stop short of %s", code)
		}
	}
	if target, err := space.lookUp(t.Context(), gameCodes, "812345"); target != "old" {
		t.Errorf("an old code leads to %q, %v", target, err)
	}
}
