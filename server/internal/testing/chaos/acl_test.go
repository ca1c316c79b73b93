//go:build linux

package chaos

import (
	"context"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/rollroom/rollroom/server/internal/testing/storetest"
)

// documentedUser returns the manual's ACL as a line of redis.conf.
func documentedUser(t *testing.T) string {
	manual, err := os.ReadFile("../../../../docs/storage.md")
	must(t, err)
	found := regexp.MustCompile(`ACL SETUSER (.*)`).FindSubmatch(manual)
	if found == nil {
		t.Fatal("the manual has no ACL")
	}
	return "user " + string(found[1])
}

func asDocumentedUser(url string) string {
	if strings.Contains(url, "+sentinel") {
		return withOption(url, "username=rollroom&password=PASSWORD")
	}
	return strings.Replace(url, "://", "://rollroom:PASSWORD@", 1)
}

func TestTheDocumentedACLIsEnough(t *testing.T) {
	t.Parallel()
	play := func(t *testing.T, url string, servers ...*storetest.RedisServer) {
		r := small(t, asDocumentedUser(url), unguarded)
		r.finish()
		r.wantWholeBackup(asDocumentedUser(url))
		for _, server := range servers {
			refusals, err := server.Client.Do(t.Context(), "acl", "log").Slice()
			if err != nil || len(refusals) > 0 {
				t.Errorf("Redis refused %v (%v)", refusals, err)
			}
		}
	}
	together(t, map[string]func(*testing.T){
		"one server": func(t *testing.T) {
			primary := storetest.StartRedis(t, unguarded, documentedUser(t))
			storetest.Replica(t, unguarded, primary)
			play(t, primary.URL+"/2?wait_replicas=1", primary)
		},
		"Sentinel": func(t *testing.T) {
			primary := storetest.StartRedis(t, unguarded, documentedUser(t))
			storetest.Replica(t, unguarded, primary)
			play(t, storetest.Sentinels(t, unguarded, primary), primary)
		},
		"Cluster": func(t *testing.T) {
			cluster := storetest.StartCluster(t, unguarded, 0, documentedUser(t))
			play(t, cluster.URL, cluster.Primaries[:]...)
		},
	})
}

func TestANodeThatMayNotUseTheChannelsSaysSoAndEnds(t *testing.T) {
	t.Parallel()
	user := documentedUser(t)
	noChannels := strings.Replace(user, "&rollroom:*", "resetchannels", 1)
	for name, url := range map[string]string{
		"no channels":              storetest.Redis(t, noChannels),
		"no channels in a Cluster": storetest.StartCluster(t, unguarded, 0, noChannels).URL,
		"no subscribing":           storetest.Redis(t, user+" -subscribe"),
		"no publishing":            storetest.Redis(t, user+" -publish"),
	} {
		ctx, cancel := context.WithTimeout(t.Context(), patience)
		output, err := (&node{t: t, redisURL: asDocumentedUser(url)}).command(ctx).CombinedOutput()
		if err == nil || ctx.Err() != nil || !strings.Contains(string(output), "&rollroom:*") || strings.Contains(string(output), "PASSWORD") {
			t.Errorf("%s: got %q (%v), want an end that names the missing rule", name, output, err)
		}
		cancel()
		openStore(t, asDocumentedUser(url)) // a backup needs no channel
	}
}
