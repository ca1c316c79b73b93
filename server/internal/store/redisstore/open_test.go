package redisstore

import (
	"slices"
	"strings"
	"testing"
	"time"

	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"
	"go.uber.org/zap/zaptest/observer"

	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

func wantRefusal(t *testing.T, url, reason string) *observer.ObservedLogs {
	t.Helper()
	core, logs := observer.New(zap.DebugLevel)
	_, err := Open(t.Context(), url, zap.New(core))
	if err == nil || !strings.Contains(err.Error(), reason) || strings.Contains(err.Error(), "secret") {
		t.Errorf("Open(%q): %v, want %q and no password", url, err, reason)
	}
	if leaks := logs.FilterMessageSnippet("secret"); leaks.Len() > 0 {
		t.Errorf("Open(%q) logged the password: %v", url, leaks.All())
	}
	return logs
}

func TestABadURLIsExplainedWithoutItsPassword(t *testing.T) {
	for url, reason := range map[string]string{
		"":                                        "write it as redis://",
		"127.0.0.1:1":                             "write it as redis://",
		"redis://:secret%zz@127.0.0.1:1":          "percent-encoded",
		"redis://:secret/x@127.0.0.1:1":           "percent-encoded",
		"redis://:1/secret@127.0.0.1:1":           "percent-encoded",
		"redis://:1?secret@127.0.0.1:1":           "percent-encoded",
		"redis://:1#secret@127.0.0.1:1":           "percent-encoded",
		"http://:secret@127.0.0.1:1":              "must start with redis://",
		"redis://127.0.0.1:1/secret":              "database number",
		"redis+sentinel://:secret@127.0.0.1:1":    "master_name",
		"redis://127.0.0.1:1?wait_replicas=all":   "options",
		"redis+cluster://127.0.0.1:1?read_only=1": "replicas",
	} {
		if s, _, err := newStore(url); err == nil {
			must(t, s.Close())
			t.Fatalf("%q was accepted", url)
		}
		wantRefusal(t, url, reason)
	}
}

func TestAnUnreachableRedisIsNamed(t *testing.T) {
	address := "127.0.0.1:" + storetest.FreePort(t)
	for _, url := range []string{
		"redis://:secret@" + address,
		"redis+cluster://:secret@" + address,
		"redis+sentinel://:secret@" + address + "?master_name=games&password=secret",
	} {
		if logs := wantRefusal(t, url, "cannot connect to Redis at "+address); logs.Len() == 0 {
			t.Errorf("go-redis's reports on %s did not reach the log", url)
		}
	}
}

func TestOpenOutlastsATimeOut(t *testing.T) {
	link := storetest.StartProxy(t, storetest.StartRedis(t, storetest.Guard{}))
	link.Mute.Store(true)
	warnings, _ := observer.New(zap.WarnLevel)
	s, err := Open(t.Context(), link.URL+"?max_retries=-1", zap.New(warnings, zap.Hooks(func(zapcore.Entry) error {
		link.Mute.Store(false)
		return nil
	})))
	must(t, err)
	must(t, s.Close())
}

func TestPasswords(t *testing.T) {
	address := parse(t, storetest.Redis(t, "requirepass a/b@c")).Host
	wantRefusal(t, "redis://:secret@"+address, "WRONGPASS")
	must(t, open(t, "redis://:a%2Fb%40c@"+address+"/3\n").Ping(t.Context()))
}

func TestRiskySettingsAreWarnedOf(t *testing.T) {
	for want, settings := range map[string][]string{
		"":                                {"appendonly yes"},
		"set appendonly yes":              nil,
		"set maxmemory-policy noeviction": {"appendonly yes", "maxmemory-policy volatile-lru"},
		"cannot check":                    {"user default on nopass ~* +@all -info"},
	} {
		core, logs := observer.New(zap.WarnLevel)
		s, err := Open(t.Context(), storetest.Redis(t, settings...), zap.New(core))
		must(t, err)
		must(t, s.Close())
		if count := min(len(want), 1); logs.Len() != count || logs.FilterMessageSnippet(want).Len() != count {
			t.Errorf("%q gave %v, want %q", settings, logs.All(), want)
		}
	}
}

func TestKeyLayout(t *testing.T) {
	ctx, s := t.Context(), open(t, storetest.Redis(t))
	must(t, s.Create(ctx, "123456", 1, nil, time.Hour))
	must(t, s.Swap(ctx, "a}:{b", nil, []byte("x"), time.Hour))
	must(t, s.Rank(ctx, "live", "123456", 1, 1))
	keys := slices.Sorted(slices.Values(s.client.Keys(ctx, "*").Val()))
	want := []string{"rollroom:v1:index:{live}", "rollroom:v1:room:{123456}", "rollroom:v1:value:{a%7D%3A%7Bb}"}
	if !slices.Equal(keys, want) {
		t.Fatalf("the keys are %q, want %q", keys, want)
	}
}

// What format 1 stored must always open: change this test only by adding to it.
func TestKeysOfFormat1Open(t *testing.T) {
	ctx, s := t.Context(), open(t, storetest.Redis(t))
	must(t, s.client.RPush(ctx, "rollroom:v1:room:{game}", "7", "a", "b").Err())
	must(t, s.client.Set(ctx, "rollroom:v1:value:{a%2Fb}", "x", 0).Err())
	must(t, s.Append(ctx, "game", 7, 2, storetest.Entries("c"), time.Hour))
	storetest.WantLog(t, s, "game", "a", "b", "c")
	must(t, s.Swap(ctx, "a/b", []byte("x"), []byte("y"), time.Hour))
}
