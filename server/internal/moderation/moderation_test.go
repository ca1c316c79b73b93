package moderation

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"
	"google.golang.org/protobuf/proto"

	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

type rig struct {
	*Desk
	t     *testing.T
	store *storetest.Flaky
	inbox *Inbox
}

func newRig(t *testing.T) rig {
	s := &storetest.Flaky{Store: &storetest.Memory{}}
	return rig{NewDesk(s, player.NewBook(s, func(context.Context, string) {})), t, s, NewInbox(s)}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (r rig) put(key string, record proto.Message) {
	if err := r.store.Swap(r.t.Context(), key, nil, must(proto.Marshal(record)), 0); err != nil {
		r.t.Fatal(err)
	}
}

func (r rig) add(id, name string) { r.put("profile/"+id, &stored.Profile{Name: name}) }

func (r rig) file(reporter, about string) error {
	return r.inbox.File(r.t.Context(), reporter, &stored.Report{Reporter: reporter, Player: about, Name: about, Reason: "name"})
}

func TestFindTakesAnIDOrALookAlikeOfAName(t *testing.T) {
	r := newRig(t)
	r.add("a", "Аnn")
	for i := range maxFound + 10 {
		r.add(fmt.Sprint("b", i), fmt.Sprint("Joanna ", i))
	}
	if found := must(r.Find(t.Context(), "b7")); len(found) != 1 || found[0].Name != "Joanna 7" {
		t.Errorf("by id: %v", found)
	}
	if found := must(r.Find(t.Context(), "ANN")); len(found) != maxFound || found[0].ID != "a" {
		t.Errorf("by name: %v", found)
	}
	if _, err := r.Find(t.Context(), "Zoe"); !errors.Is(err, ErrNotFound) {
		t.Error(err)
	}
}

func TestABadRequestChangesNothing(t *testing.T) {
	r, ctx := newRig(t), t.Context()
	r.add("a", "Ann")
	for _, b := range []Banning{{"a", "x", 0}, {"a", "x", longestBan + 1}, {"a", " ", day}, {"a", "\x1b[2J", day}, {"a", strings.Repeat("x", 201), day}} {
		if _, err := r.Ban(ctx, b); !errors.Is(err, ErrInvalid) {
			t.Errorf("%+v: %v", b, err)
		}
	}
	if _, err := r.Rename(ctx, Renaming{"a", "\x1b[2J"}); !errors.Is(err, ErrInvalid) {
		t.Error(err)
	}
	if _, err := r.Unban(ctx, "nobody"); !errors.Is(err, ErrNotFound) {
		t.Error(err)
	}
	if ann, acts := must(r.Find(ctx, "a"))[0], must(r.Acts(ctx, "")); ann.Name != "Ann" || ann.Ban != nil || len(acts) > 0 {
		t.Errorf("%+v after %v", ann, acts)
	}
}

func TestTheOldestActGivesWay(t *testing.T) {
	r, full := newRig(t), &stored.Acts{}
	r.add("a", "Ann")
	for i := range maxActs {
		full.Acts = append(full.Acts, &stored.Act{Detail: fmt.Sprint(i)})
	}
	r.put(actsKey, full)
	must(r.Unban(t.Context(), "a"))
	if acts := must(r.Acts(t.Context(), "")); len(acts) != maxActs || acts[0].Kind != "unban" || acts[maxActs-1].Detail != fmt.Sprint(maxActs-2) {
		t.Errorf("%d acts, from %v to %v", len(acts), acts[0], acts[len(acts)-1])
	}
}

func TestANodeLogsEachNewActOnceEvenAcrossAnOutage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, ctx := newRig(t), t.Context()
		r.add("a", "Ann")
		must(r.Unban(ctx, "a"))
		time.Sleep(time.Minute)
		core, logs := observer.New(zap.InfoLevel)
		defer r.Watch(zap.New(core), func(Announcement) {})()
		must(r.Rename(ctx, Renaming{"a", "Bo"}))
		time.Sleep(3 * watchEvery / 2)
		must(r.Ban(ctx, Banning{"a", "Stalling", day}))
		for _, down := range []bool{true, false} {
			r.store.SetDown(down)
			time.Sleep(5 * watchEvery)
		}
		var logged []any
		for _, entry := range logs.All() {
			logged = append(logged, entry.ContextMap()["act"], entry.ContextMap()["name"], entry.ContextMap()["detail"])
		}
		if got := fmt.Sprint(logged); got != "[rename Ann Bo ban Bo Stalling]" {
			t.Error(got)
		}
	})
}

func TestReportsAreLimited(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t)
		for limit, c := range map[int]struct {
			file func(id string) error
			want error
		}{
			reportsPerDay:    {func(id string) error { return r.file("busybody", id) }, errTooManyReports},
			maxOpenPerPlayer: {func(id string) error { return r.file(id, "pest") }, errMuchReported},
			perAddressPerHour: {func(id string) error {
				return r.inbox.File(t.Context(), "one address", &stored.Report{Reporter: id, Player: id})
			}, errTooManyReports},
		} {
			for i := range limit + 1 {
				if err := c.file(fmt.Sprint(i)); i < limit && err != nil || i == limit && !errors.Is(err, c.want) {
					t.Errorf("report %d of %d: %v", i+1, limit, err)
				}
			}
		}
		time.Sleep(day)
		if err := r.file("busybody", "another"); err != nil {
			t.Errorf("the next day: %v", err)
		}
		time.Sleep(reportLife - day)
		if left := must(r.Reports(t.Context(), true)); len(left) != 1 {
			t.Errorf("%d reports have not expired", len(left))
		}
	})
}

func TestAFullInboxDropsOnlyAClosedReport(t *testing.T) {
	r, full := newRig(t), &stored.Reports{}
	for i := range maxReports {
		full.Reports = append(full.Reports, &stored.Report{Id: fmt.Sprint(i), UnixMs: time.Now().UnixMilli()})
	}
	r.put(reportsKey, full)
	if err := r.file("a", "b"); !errors.Is(err, errReportsFull) {
		t.Fatal(err)
	}
	must(r.CloseReport(t.Context(), "7"))
	if err := r.file("a", "b"); err != nil || len(must(r.Reports(t.Context(), false))) != maxReports || len(must(r.Reports(t.Context(), true))) != maxReports {
		t.Error(err)
	}
}

func TestADeletedPlayersNamesLeaveBothLists(t *testing.T) {
	r, ctx := newRig(t), t.Context()
	r.add("leaver", "Ann")
	must(r.Rename(ctx, Renaming{"leaver", "Bo"}))
	if err := errors.Join(r.file("leaver", "other"), r.file("other", "leaver"), r.Forget(ctx, "leaver", nil)); err != nil {
		t.Fatal(err)
	}
	reports, acts := must(r.Reports(ctx, true)), must(r.Acts(ctx, "leaver"))
	if len(reports) != 1 || reports[0].Reporter != "" || len(acts) != 1 || acts[0].Name+acts[0].Detail != "" {
		t.Errorf("%+v and %+v", reports, acts)
	}
}
