package peer

import "time"

// Heard returns when the other end was last heard. The line's handler must call
// it from a goroutine of its own.
func (l *Line[M]) Heard() time.Time {
	l.receiving.Lock()
	defer l.receiving.Unlock()
	return l.heard
}
