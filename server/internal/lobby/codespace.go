package lobby

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"regexp"
	"strconv"
	"sync"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

const (
	// Codes that differ only in their last secretDigits share a slot, which one of
	// them holds at a time. So at most one guess in a thousand finds a code.
	secretDigits = 3
	// A length counts as full for fullFor once drawsPerLength codes in a row were taken.
	drawsPerLength = 16
	fullFor        = time.Minute

	slots     = "slot/"
	longCodes = "long/" // comes before a kind that has ever needed more than six digits
)

// codeLength is the count codes, from first on, that have so many digits. The first
// digit tells the length, as stage.CodeLength has it, so no code is the start of another.
type codeLength struct {
	digits       int
	first, count uint64
}

var (
	codeLengths = []codeLength{{6, 0, 8e5}, {9, 8e8, 1e8}, {12, 9e11, 1e11}}

	validCode  = regexp.MustCompile(`^([0-9]{6}|8[0-9]{8}|9[0-9]{11})$`)
	errNoCodes = text.Refuse(pb.Reason_REASON_SERVER_FULL, "refusal.no_codes")
)

// draws yields the codes to try, which follow from seed.
func (n codeLength) draws(seed string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for attempt := range drawsPerLength {
			sum := sha256.Sum256(fmt.Append(nil, "code ", n.digits, " ", attempt, " ", seed))
			if !yield(fmt.Sprintf("%0*d", n.digits, n.first+binary.BigEndian.Uint64(sum[:])%n.count)) {
				return
			}
		}
	}
}

// codeSpace keeps codes in the store, each as short as it can safely be. A kind is
// the prefix of its codes' keys, and a target is what a code leads to.
type codeSpace struct {
	store     store.Store
	fullUntil sync.Map // a time.Time, by kind and length
}

// reserve returns a free code, which now leads to target. Callers with the same seed
// and target get the same one, unless a length fills or empties between them.
func (c *codeSpace) reserve(ctx context.Context, kind, target, seed string, life time.Duration) (string, error) {
	for _, length := range codeLengths {
		name := kind + strconv.Itoa(length.digits)
		if until, found := c.fullUntil.Load(name); found && time.Now().Before(until.(time.Time)) {
			continue
		}
		for code := range length.draws(seed) {
			if err := c.claim(ctx, kind, code, target, life); !errors.Is(err, store.ErrConflict) {
				return code, err
			}
		}
		if err := c.noteLong(ctx, kind); err != nil {
			return "", err
		}
		c.fullUntil.Store(name, time.Now().Add(fullFor))
	}
	return "", errNoCodes
}

// claim returns store.ErrConflict if the code cannot be had.
func (c *codeSpace) claim(ctx context.Context, kind, code, target string, life time.Duration) error {
	if len(code) > stage.ShortCodeLength {
		// Release 1 gave out six digits that begin with 8 or 9, and a keypad would stop at them.
		if _, err := c.store.Get(ctx, kind+code[:stage.ShortCodeLength]); err == nil {
			return store.ErrConflict
		} else if !errors.Is(err, store.ErrNotFound) {
			return err
		}
	}
	slot, holder := slotOf(kind, code, target)
	if err := c.store.Swap(ctx, slot, nil, holder, life); err != nil {
		return err
	}
	err := c.store.Swap(ctx, kind+code, nil, []byte(target), life)
	if errors.Is(err, store.ErrConflict) { // release 1's codes hold no slot
		_ = c.store.Swap(ctx, slot, holder, nil, 0) // else it expires
	}
	return err
}

func slotOf(kind, code, target string) (key string, holder []byte) {
	split := max(len(code)-secretDigits, 0)
	return slots + kind + code[:split], []byte(code[split:] + " " + target)
}

func (c *codeSpace) noteLong(ctx context.Context, kind string) error {
	return c.store.Swap(ctx, longCodes+kind, nil, []byte("yes"), 0)
}

// release frees a code, unless it is empty or has passed to another target.
func (c *codeSpace) release(ctx context.Context, kind, code, target string) error {
	if code == "" {
		return nil
	}
	if err := unlessTaken(c.store.Swap(ctx, kind+code, []byte(target), nil, 0)); err != nil {
		return err
	}
	slot, holder := slotOf(kind, code, target)
	return unlessTaken(c.store.Swap(ctx, slot, holder, nil, 0))
}

// releaseDrawn frees the code that reserve returned for a seed, if it returned any.
func (c *codeSpace) releaseDrawn(ctx context.Context, kind, target, seed string) error {
	for _, length := range codeLengths {
		for code := range length.draws(seed) {
			switch held, err := c.store.Get(ctx, kind+code); {
			case string(held) == target:
				return c.release(ctx, kind, code, target)
			case err != nil && !errors.Is(err, store.ErrNotFound):
				return err
			}
		}
	}
	return nil
}

// restore puts back a code that the store has lost, unless it has passed to another target.
func (c *codeSpace) restore(ctx context.Context, kind, code, target string, life time.Duration) error {
	err := c.store.Swap(ctx, kind+code, nil, []byte(target), life)
	if err == nil && len(code) > stage.ShortCodeLength {
		err = c.noteLong(ctx, kind)
	}
	if err == nil {
		slot, holder := slotOf(kind, code, target)
		err = c.store.Swap(ctx, slot, nil, holder, life)
	}
	return unlessTaken(err)
}

// lookUp returns a code's target, or text.ErrNoGame. That is joined by
// stage.ErrCodeGoesOn for six digits that may be the start of a longer code.
func (c *codeSpace) lookUp(ctx context.Context, kind, code string) (string, error) {
	if !validCode.MatchString(code) {
		return "", text.ErrNoGame
	}
	target, err := c.store.Get(ctx, kind+code)
	if errors.Is(err, store.ErrNotFound) && len(code) < stage.CodeLength(code) {
		if _, err = c.store.Get(ctx, longCodes+kind); err == nil {
			return "", errors.Join(text.ErrNoGame, stage.ErrCodeGoesOn)
		}
	}
	if errors.Is(err, store.ErrNotFound) {
		return "", text.ErrNoGame
	}
	return string(target), err
}

func unlessTaken(err error) error {
	if errors.Is(err, store.ErrConflict) {
		return nil
	}
	return err
}
