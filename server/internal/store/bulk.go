package store

import "context"

type bulkKey struct{}

// Bulk marks the calls of a job that makes many at once, so that they may share round trips.
// Such a call can outlast its context, by as long as the store's own time-outs allow.
func Bulk(ctx context.Context) context.Context { return context.WithValue(ctx, bulkKey{}, true) }

// IsBulk reports whether ctx came from Bulk.
func IsBulk(ctx context.Context) bool { return ctx.Value(bulkKey{}) != nil }
