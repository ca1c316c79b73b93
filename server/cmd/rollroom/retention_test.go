package main

import (
	"testing"
	"time"

	"github.com/rollroom/rollroom/server"
)

func TestKeepGamesTakesDaysDurationsAndZero(t *testing.T) {
	for text, want := range map[string]time.Duration{"90d": 2160 * time.Hour, "36h": 36 * time.Hour, "0": server.KeepForEver, "0d": server.KeepForEver} {
		var got retention
		if err := got.UnmarshalText([]byte(text)); err != nil || time.Duration(got) != want {
			t.Errorf("%s gave %v, %v", text, time.Duration(got), err)
		}
	}
	for _, text := range []string{"", "90", "-1h", "-1d", "d", "999999999d", "ever"} {
		if new(retention).UnmarshalText([]byte(text)) == nil {
			t.Errorf("%q was taken", text)
		}
	}
}
