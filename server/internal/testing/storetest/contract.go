package storetest

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/rollroom/rollroom/server/internal/store"
)

// Subject is an empty store under test.
type Subject struct {
	store.Store

	// Age has the effect on retention of that much time passing.
	Age func(time.Duration)
}

// Check is one clause of the contract.
type Check func(*testing.T, Subject)

// Contract tests an implementation of store.Store. It calls run once for each
// check, and run calls the check with an empty store.
func Contract(t *testing.T, run func(*testing.T, Check)) {
	for name, check := range map[string]Check{
		"create is exclusive and safe to retry": checkCreate,
		"append is safe to retry":               checkAppend,
		"claim fences other leases":             checkClaim,
		"one of many appends wins":              checkAppendRace,
		"a long binary log survives":            checkLongLog,
		"rooms expire unless renewed":           checkRoomRetention,
		"swap compares":                         checkSwap,
		"empty is not absent":                   checkEmptyValue,
		"updates at once lose nothing":          checkUpdateRace,
		"values expire unless renewed":          checkValueRetention,
		"any text is a name":                    checkNames,
		"indexes are ordered and paged":         checkOrder,
		"indexes are trimmed":                   checkTrim,
		"a dump has all that is alive":          checkDump,
		"cancelled and closed calls fail":       checkEnding,
	} {
		t.Run(name, func(t *testing.T) { run(t, check) })
	}
}

// Entries makes log entries of texts.
func Entries(texts ...string) [][]byte {
	entries := make([][]byte, len(texts))
	for i, text := range texts {
		entries[i] = []byte(text)
	}
	return entries
}

// WantLog fails the test unless the room's log is exactly texts.
func WantLog(t *testing.T, s store.Store, room string, texts ...string) {
	t.Helper()
	log, err := s.Read(t.Context(), room)
	must(t, err)
	wantEntries(t, log, texts...)
}

func wantEntries(t *testing.T, log [][]byte, texts ...string) {
	t.Helper()
	if !slices.EqualFunc(log, Entries(texts...), store.Same) {
		t.Fatalf("the log is %q, want %q", log, texts)
	}
}

// wantValue takes nil for a key that must be absent.
func wantValue(t *testing.T, s store.Store, key string, want []byte) {
	t.Helper()
	value, err := s.Get(t.Context(), key)
	if want == nil {
		wantError(t, err, store.ErrNotFound)
		return
	}
	must(t, err)
	if !store.Same(value, want) {
		t.Fatalf("%q holds %#v, want %q", key, value, want)
	}
}

// wantTop takes a page written as "[{member score} ...]".
func wantTop(t *testing.T, s store.Store, index string, offset, count int, want string) {
	t.Helper()
	top, err := s.Top(t.Context(), index, offset, count)
	must(t, err)
	if got := fmt.Sprint(top); got != want {
		t.Fatalf("Top(%d, %d) = %s, want %s", offset, count, got, want)
	}
}

func wantError(t *testing.T, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("the error is %v, want %v", err, want)
	}
}

// race runs several writers at once and returns their answers.
func race(write func(writer int) error) []error {
	answers := make([]error, 16)
	var writers sync.WaitGroup
	for i := range answers {
		writers.Go(func() { answers[i] = write(i) })
	}
	writers.Wait()
	return answers
}
