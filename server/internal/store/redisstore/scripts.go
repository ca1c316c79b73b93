package redisstore

import (
	"context"
	_ "embed"
	"net/url"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/rollroom/rollroom/server/internal/store"
)

// go-redis sends a command again when its reply is lost, so every script must
// be safe to run twice. Each touches one key, and so one Cluster slot.
var (
	//go:embed write.lua
	writeSource string
	//go:embed claim.lua
	claimSource string
	//go:embed swap.lua
	swapSource string
	//go:embed rank.lua
	rankSource string

	writeScript = redis.NewScript(writeSource)
	claimScript = redis.NewScript(claimSource)
	swapScript  = redis.NewScript(swapSource)
	rankScript  = redis.NewScript(rankSource)
)

// refusals are the answers, other than "ok", that a writing script can give.
var refusals = map[string]error{
	"not found": store.ErrNotFound,
	"exists":    store.ErrExists,
	"fenced":    store.ErrFenced,
	"conflict":  store.ErrConflict,
}

func (s *Store) write(ctx context.Context, script *redis.Script, key string, args ...any) error {
	answer, err := redis.NewCmdResult(s.run(ctx, script, key, args...)).Text()
	if err != nil {
		return err
	}
	return refusals[answer]
}

const keyPrefix = "rollroom:v1:"

func roomKey(room string) string   { return keyOf("room", room) }
func valueKey(key string) string   { return keyOf("value", key) }
func indexKey(index string) string { return keyOf("index", index) }

// keyOf escapes the name, so that no text can end the hash tag or add a field.
func keyOf(kind, name string) string {
	return keyPrefix + kind + ":{" + url.QueryEscape(name) + "}"
}

// milliseconds rounds a short retention up, because zero means for ever.
func milliseconds(keep time.Duration) int64 {
	if keep != 0 && keep.Milliseconds() == 0 {
		return 1
	}
	return keep.Milliseconds()
}
