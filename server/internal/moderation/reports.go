package moderation

import (
	"context"
	"fmt"
	"slices"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/support/limit"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

const (
	reportsKey = "moderation/reports"
	// reportLife is as long as the game's own log is kept.
	reportLife = 90 * day

	maxReports        = 1000
	maxOpenPerPlayer  = 20
	reportsPerDay     = 10 // by one player
	perAddressPerHour = 30
)

var (
	errTooManyReports = text.Refuse(pb.Reason_REASON_TOO_FAST, "refusal.reports")
	errMuchReported   = text.Refuse(pb.Reason_REASON_SERVER_FULL, "refusal.much_reported")
	errReportsFull    = text.Refuse(pb.Reason_REASON_SERVER_FULL, "refusal.reports_full")
)

// Inbox takes players' reports. It is safe for concurrent use.
type Inbox struct {
	reports   reportList
	addresses *limit.Keyed
	filed     func() // may be nil
}

// NewInbox returns the inbox in a store.
func NewInbox(s store.Store) *Inbox {
	return &Inbox{reports: reportList{s}, addresses: limit.Per(perAddressPerHour, time.Hour)}
}

// File gives a report from an address its id and time and stores it, or returns a
// refusal. The same report again changes nothing.
func (i *Inbox) File(ctx context.Context, address string, report *stored.Report) error {
	if !i.addresses.Allow(address) {
		return errTooManyReports
	}
	report.Id, report.UnixMs = newID(), time.Now().UnixMilli()
	if i.filed != nil {
		report.Unannounced = true
		defer i.filed() // a write that failed may yet have happened
	}
	return i.reports.update(ctx, func(all []*stored.Report) ([]*stored.Report, error) { return withReport(all, report) })
}

// withReport makes room by dropping the oldest closed report. It never drops an
// open one, or a flood of reports could bury a true one.
func withReport(all []*stored.Report, report *stored.Report) ([]*stored.Report, error) {
	sentToday, openAbout, oldestClosed := 0, 0, -1
	for i, r := range all {
		byThem, aboutThem := r.GetReporter() == report.GetReporter(), r.GetPlayer() == report.GetPlayer()
		if byThem && aboutThem && r.GetGame() == report.GetGame() && r.GetReason() == report.GetReason() && !r.GetClosed() {
			return all, nil
		}
		if byThem && age(r) < day {
			sentToday++
		}
		if r.GetClosed() {
			oldestClosed = i
		} else if aboutThem {
			openAbout++
		}
	}
	switch {
	case sentToday >= reportsPerDay:
		return nil, errTooManyReports
	case openAbout >= maxOpenPerPlayer:
		return nil, errMuchReported
	case len(all) >= maxReports && oldestClosed < 0:
		return nil, errReportsFull
	case len(all) >= maxReports:
		all = slices.Delete(all, oldestClosed, oldestClosed+1)
	}
	return slices.Insert(all, 0, report), nil
}

func age(r *stored.Report) time.Duration { return time.Since(time.UnixMilli(r.GetUnixMs())) }

func expired(r *stored.Report) bool { return age(r) >= reportLife }

// reportList is the stored list of reports, newest first.
type reportList struct{ store store.Store }

func (l reportList) read(ctx context.Context) ([]*stored.Report, error) {
	list := &stored.Reports{}
	err := readList(ctx, l.store, reportsKey, list)
	return slices.DeleteFunc(list.GetReports(), expired), err
}

func (l reportList) update(ctx context.Context, change func([]*stored.Report) ([]*stored.Report, error)) error {
	list := &stored.Reports{}
	return updateList(ctx, l.store, reportsKey, reportLife, list, func() (err error) {
		list.Reports, err = change(slices.DeleteFunc(list.GetReports(), expired))
		return err
	})
}

func (l reportList) close(ctx context.Context, id string) (report *stored.Report, err error) {
	err = l.update(ctx, func(all []*stored.Report) ([]*stored.Report, error) {
		at := slices.IndexFunc(all, func(r *stored.Report) bool { return r.GetId() == id })
		if at < 0 {
			return nil, fmt.Errorf("%w: no report has the id %q", ErrNotFound, id)
		}
		report = all[at]
		report.Closed = true
		return all, nil
	})
	return report, err
}

// forget drops the reports about a player, and keeps those that they made without their id.
func (l reportList) forget(ctx context.Context, player string) error {
	return l.update(ctx, func(all []*stored.Report) ([]*stored.Report, error) {
		for _, report := range all {
			if report.GetReporter() == player {
				report.Reporter = ""
			}
		}
		return slices.DeleteFunc(all, func(r *stored.Report) bool { return r.GetPlayer() == player }), nil
	})
}
