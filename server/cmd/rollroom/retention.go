package main

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/rollroom/rollroom/server"
)

// retention is the value of --keep-games, as server.Config.KeepGames takes it.
type retention time.Duration

// UnmarshalText reads a duration, a number of days such as 90d, or 0 for ever.
func (r *retention) UnmarshalText(text []byte) error {
	duration := string(text)
	if days, err := strconv.ParseUint(strings.TrimSuffix(duration, "d"), 10, 32); err == nil && strings.HasSuffix(duration, "d") {
		duration = fmt.Sprint(24*days, "h")
	}
	switch keep, err := time.ParseDuration(duration); {
	case err != nil || keep < 0:
		return fmt.Errorf("%q is not a time such as 90d or 36h, nor 0 for ever", text)
	case keep == 0:
		*r = retention(server.KeepForEver)
	default:
		*r = retention(keep)
	}
	return nil
}
