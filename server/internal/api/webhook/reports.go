package webhook

import (
	"context"
	"time"

	"github.com/rollroom/rollroom/server/internal/cluster/coordinator"
	"github.com/rollroom/rollroom/server/internal/moderation"
)

var reportsJob = coordinator.Job{Kind: "webhook-reports"}

// FollowReports publishes report.created. Call it before the coordinator starts.
func (p *Publisher) FollowReports(inbox *moderation.Inbox) {
	inbox.OnFiled(func() { p.jobs.Wake(reportsJob) })
	p.jobs.Stand(reportsJob, func(ctx context.Context, _ string) (time.Duration, error) {
		return 0, inbox.Announce(ctx, func(report moderation.Report) error {
			return p.Publish(ctx, Event{Type: "report.created", Subject: report.ID, At: report.At, Data: report})
		})
	})
}
