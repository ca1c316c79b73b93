package moderation

import (
	"context"
	"slices"

	"github.com/rollroom/rollroom/server/internal/stored"
)

// OnFiled has each new report stored as unannounced, and filed then called, which
// must not wait. Call it before any report is filed.
func (i *Inbox) OnFiled(filed func()) { i.filed = filed }

// Announce passes the unannounced reports to tell, the oldest first. After a failure it may pass one again.
func (i *Inbox) Announce(ctx context.Context, tell func(Report) error) error {
	reports, err := i.reports.read(ctx)
	if err != nil {
		return err
	}
	for _, report := range slices.Backward(reports) {
		if !report.GetUnannounced() {
			continue
		}
		if err := tell(describeReport(report)); err != nil {
			return err
		}
		if err := i.reports.markAnnounced(ctx, report.GetId()); err != nil {
			return err
		}
	}
	return nil
}

func (l reportList) markAnnounced(ctx context.Context, id string) error {
	return l.update(ctx, func(all []*stored.Report) ([]*stored.Report, error) {
		for _, report := range all {
			if report.GetId() == id {
				report.Unannounced = false
			}
		}
		return all, nil
	})
}
