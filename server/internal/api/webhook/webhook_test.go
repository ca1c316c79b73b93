package webhook

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus/testutil"
	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/testing/hooktest"
)

func TestARepeatChangesNeitherTheBodyNorTheCount(t *testing.T) {
	run(t, func(r *rig) {
		r.backend.Answer(http.StatusInternalServerError)
		r.publish("a")
		r.must(r.Publish(r.Context(), Event{Type: testType, Subject: "a", Data: "changed"}))
		r.expect(0, 1)
		r.backend.Answer(http.StatusAccepted)
		pass(time.Minute)
		r.publish("a")
		r.expect(1, 0)
		if got, want := r.backend.Taken(testType)[0].Body, `{"type":"thing.happened","timestamp":"0001-01-01T00:00:00Z","data":{"id":"a"}}`; got != want {
			r.Errorf("got %s, want %s", got, want)
		}
	})
}

func TestRetriesSlowDownUntilTheEventIsTooOld(t *testing.T) {
	run(t, func(r *rig) {
		r.backend.Answer(http.StatusServiceUnavailable)
		r.publish("a")
		pass(time.Hour)
		tried := r.backend.Tried()
		pause := func(i int) time.Duration { return tried[i+1].Arrived.Sub(tried[i].Arrived) }
		if first, last := pause(0), pause(len(tried)-2); first > time.Second || last < 4*time.Minute || last > 5*time.Minute {
			r.Errorf("the pauses go from %v to %v", first, last)
		}
		for i := range 10 {
			if pause(i+1) <= pause(i) {
				r.Errorf("a pause of %v follows one of %v", pause(i+1), pause(i))
			}
		}
		if got := testutil.ToFloat64(r.counts.Failed); got != float64(len(tried)) {
			r.Errorf("%v of %d failures were counted", got, len(tried))
		}
		r.kill()
		pass(maxAge - 2*time.Hour)
		r.start()
		r.expect(0, 1)
		pass(time.Hour + slowestPace)
		r.expect(0, 0)
		if testutil.ToFloat64(r.counts.Expired) != 1 || r.logs.FilterLevelExact(zap.ErrorLevel).Len() != 1 {
			r.Error("the drop was not counted and logged once")
		}
	})
}

func TestAnEventThatAlwaysFailsHoldsUpNoOther(t *testing.T) {
	for _, status := range []int{http.StatusBadRequest, http.StatusGone, http.StatusTemporaryRedirect, http.StatusFound, hooktest.Hang} {
		run(t, func(r *rig) {
			r.backend.AnswerBy(func(p hooktest.Post) int {
				if p.Data["id"] == "bad" {
					return status
				}
				return http.StatusOK
			})
			r.publish("bad", "a", "b")
			r.expect(2, 1)
			if got := len(r.backend.Tried()); got != 3 {
				r.Errorf("with %d there were %d posts", status, got)
			}
			r.backend.Answer(http.StatusOK)
			pass(time.Minute)
			r.expect(3, 0)
			for _, entry := range r.logs.All() {
				if line := fmt.Sprint(entry.Message, entry.ContextMap()); strings.Contains(line, "hush") {
					r.Errorf("logged %s", line)
				}
			}
		})
	}
}

func TestASlowReceiverGetsSeveralPostsAtOnceAndEachOnce(t *testing.T) {
	run(t, func(r *rig) {
		const slow = postPatience - time.Second
		r.backend.AnswerBy(func(hooktest.Post) int {
			time.Sleep(slow)
			return http.StatusOK
		})
		for i := range 3 * postsAtOnce {
			r.publish(i)
		}
		for round := 1; round <= 3; round++ {
			pass(slow)
			r.expect(round*postsAtOnce, (3-round)*postsAtOnce)
		}
		if got := testutil.ToFloat64(r.counts.Delivered); got != 3*postsAtOnce {
			r.Errorf("%v deliveries were counted", got)
		}
	})
}

func TestAFullBacklogDropsWhatHasFailedLongest(t *testing.T) {
	run(t, func(r *rig) {
		r.outbox.limit = 2
		r.backend.Answer(http.StatusBadGateway)
		r.publish("old")
		pass(time.Hour)
		pass(time.Until(r.backend.Tried()[len(r.backend.Tried())-1].Arrived.Add(slowestPace)))
		r.publish("a", "b")
		r.expect(0, 2)
		drops := r.logs.FilterLevelExact(zap.ErrorLevel).All()
		if testutil.ToFloat64(r.counts.Overflowed) != 1 || len(drops) != 1 || !strings.Contains(fmt.Sprint(drops[0].ContextMap()), "_old_") {
			r.Errorf("dropped %v", drops)
		}
		r.backend.Answer(http.StatusOK)
		pass(time.Second)
		r.expect(2, 0)
	})
}

func TestAStoreThatCannotBeWrittenCausesNoFlood(t *testing.T) {
	run(t, func(r *rig) {
		r.backend.AnswerBy(func(hooktest.Post) int {
			r.store.Light(0)
			return http.StatusOK
		})
		r.publish("a")
		pass(time.Minute)
		r.expect(1, 1)
		r.backend.Answer(http.StatusOK)
		r.store.Mend()
		pass(time.Second)
		r.expect(2, 0)
	})
}

func TestAStoredReportIsAnnouncedWhereverTheKillComes(t *testing.T) {
	for writes, blown := 1, true; blown; writes++ {
		run(t, func(r *rig) {
			r.store.Light(writes)
			report := &stored.Report{Reporter: "ann", Player: "bob", Reason: "stalling"}
			r.must(r.inbox.File(r.Context(), "home", report))
			pass(0)
			r.kill()
			blown = r.store.Mend()
			r.start()
			taken := r.backend.Taken("report.created")
			if len(taken) == 0 || taken[0].Data["id"] != report.GetId() || taken[0].Data["player"] != "bob" {
				r.Fatalf("killed after %d writes: %v", writes, taken)
			}
			r.kill()
			pass(2 * doneLife)
			r.start()
			r.must(r.inbox.File(r.Context(), "home", report))
			pass(0)
			if got := r.backend.Taken("report.created"); len(got) != len(taken) {
				r.Fatalf("killed after %d writes, it was announced again: %v", writes, got)
			}
		})
	}
}

func TestSettingsAreCheckedWithoutBeingQuoted(t *testing.T) {
	for _, c := range []struct {
		url, secret string
		want        error
	}{
		{"", "", nil},
		{hookURL, hooktest.Secret, nil},
		{"", hooktest.Secret, errNoURL},
		{"backend.test/hooks", hooktest.Secret, errURL},
		{"ftp://backend.test", hooktest.Secret, errURL},
		{"http://:80", hooktest.Secret, errURL},
		{"http://user:%zz@backend.test", hooktest.Secret, errURL},
		{hookURL, "", errSecret},
		{hookURL, "whsec_", errSecret},
		{hookURL, "whsec_not base64", errSecret},
		{hookURL, strings.TrimPrefix(hooktest.Secret, "whsec_"), errSecret},
	} {
		if _, err := NewReceiver(c.url, c.secret, nil); !errors.Is(err, c.want) {
			t.Errorf("%q and %q: got %v, want %v", c.url, c.secret, err, c.want)
		}
	}
}

func TestAReplyWithoutEndIsCutOff(t *testing.T) {
	backend := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if user, password, _ := r.BasicAuth(); user != "user" || password != "hush" {
			w.WriteHeader(http.StatusUnauthorized)
		}
		for err := error(nil); err == nil; {
			_, err = w.Write(make([]byte, 4096))
		}
	}))
	defer backend.Close()
	receiver, err := NewReceiver(strings.Replace(backend.URL, "//", "//user:hush@", 1), hooktest.Secret, nil)
	if err == nil {
		receiver.client.Timeout = 0 // only the bound can end it
		err = receiver.post(t.Context(), "id", []byte("{}"))
	}
	if err != nil {
		t.Fatal(err)
	}
}
