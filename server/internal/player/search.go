package player

import (
	"context"
	"strings"

	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// Each passes every profile to visit, some perhaps twice. It reads the whole store, so
// it is for an operator's occasional use. visit must not call the store.
func (b *Book) Each(ctx context.Context, visit func(player string, profile *stored.Profile)) error {
	return b.store.Dump(ctx, func(item store.Item) error {
		player, isProfile := strings.CutPrefix(item.Name, profileKey(""))
		if item.Kind != store.ValueKind || !isProfile {
			return nil
		}
		profile, err := decodeProfile(item.Value)
		if err == nil {
			visit(player, profile)
		}
		return err
	})
}
