package receipts_test

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rollroom/rollroom/server/internal/api/receipts"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

// maker remembers the seeds that it has created from.
type maker struct {
	seeds map[string]bool
	after func() // runs once something is created
}

func (m *maker) request(body string) receipts.Request[string] {
	return receipts.Request[string]{
		Route: "things", Key: "key", Body: body,
		Check: func() error { return nil },
		Create: func(seed string, again bool) (string, error) {
			if m.seeds[seed] && !again {
				return "", errors.New("a used seed came as a new one")
			}
			if m.seeds[seed] = true; m.after != nil {
				m.after()
			}
			return seed, nil
		},
	}
}

func TestARequestCutShortIsFinishedByTheNext(t *testing.T) {
	for name, fail := range map[string]func(*storetest.Flaky, *maker){
		"the receipt's reply is lost":       func(s *storetest.Flaky, _ *maker) { s.LoseNextReply() },
		"the node dies after creating":      func(s *storetest.Flaky, m *maker) { m.after = func() { s.SetDown(true) } },
		"the stored answer's reply is lost": func(s *storetest.Flaky, m *maker) { m.after = s.LoseNextReply },
	} {
		t.Run(name, func(t *testing.T) {
			shared, m := &storetest.Memory{}, &maker{seeds: map[string]bool{}}
			link := &storetest.Flaky{Store: shared}
			fail(link, m)
			if _, err := m.request("a").Once(t.Context(), receipts.In(link)); err == nil {
				t.Fatal("the first request did not fail")
			}
			m.after = nil
			if _, err := m.request("b").Once(t.Context(), receipts.In(shared)); !errors.Is(err, receipts.ErrKeyReused) {
				t.Errorf("another body: %v", err)
			}
			if seed, err := m.request("a").Once(t.Context(), receipts.In(shared)); err != nil || !m.seeds[seed] || len(m.seeds) != 1 {
				t.Errorf("got %q, %v, after creating %v", seed, err, m.seeds)
			}
		})
	}
}

func TestAKeyHasOneAnswerOnItsRouteForItsLife(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		book, m := receipts.In(&storetest.Memory{}), &maker{seeds: map[string]bool{}}
		ask := func(r receipts.Request[string]) string {
			answer, err := r.Once(t.Context(), book)
			if err != nil {
				t.Fatal(err)
			}
			return answer
		}
		first := ask(m.request("a"))
		elsewhere := m.request("a")
		if elsewhere.Route = "others"; ask(elsewhere) == first {
			t.Error("two routes share a key")
		}
		time.Sleep(receipts.Life - time.Second)
		again := m.request("a")
		if again.Check = func() error { return errors.New("it would be refused now") }; ask(again) != first {
			t.Error("the answer has changed")
		}
		time.Sleep(2 * time.Second)
		if ask(m.request("b")) == first {
			t.Error("the key has outlived its time")
		}
	})
}
