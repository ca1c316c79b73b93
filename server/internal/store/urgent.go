package store

import "context"

type urgentKey struct{}

// Urgent marks writes that must not queue behind the games' own, however many those are.
func Urgent(ctx context.Context) context.Context { return context.WithValue(ctx, urgentKey{}, true) }

// IsUrgent reports whether ctx came from Urgent.
func IsUrgent(ctx context.Context) bool { return ctx.Value(urgentKey{}) != nil }
