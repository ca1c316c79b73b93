package text

import (
	"slices"
	"strings"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// A prompt says what the keys do. The file words each key apart, as
// "prompt.NAME.SLOT", and code asks for the whole by "prompt.NAME".

// slots are in the order in which a prompt lists them, which is that of pb.HintKey.
var slots = []string{"remark", "arrows", "sideways", "upright", "ok", "right", "left", "down", "back", "menu"}

// part is what a prompt says of one key.
type part struct {
	hintKey pb.HintKey
	name    string // the catalogue's key for the key's name; empty for a remark
	effect  string // and for what it does
}

// joinPrompts replaces the entries of each prompt's slots by one for the prompt.
func joinPrompts(entries map[string]*entry) {
	var prompts []string
	for key := range entries {
		if strings.HasPrefix(key, "prompt.") {
			prompts = append(prompts, key[:strings.LastIndex(key, ".")])
		}
	}
	slices.Sort(prompts)
	for _, prompt := range slices.Compact(prompts) {
		entries[prompt] = takeSlots(entries, prompt)
	}
}

func takeSlots(entries map[string]*entry, prompt string) *entry {
	var parts []part
	var patterns []*pb.Hint
	for hintKey, slot := range slots {
		effect := entries[prompt+"."+slot]
		if effect == nil {
			continue
		}
		delete(entries, effect.key)
		p, pattern := part{hintKey: pb.HintKey(hintKey), effect: effect.key}, &pb.Hint{Effect: effect.pattern}
		if name := entries["keys."+slot]; name != nil {
			p.name, pattern.Name = name.key, name.pattern
		}
		parts, patterns = append(parts, p), append(patterns, pattern)
	}
	joined := newEntry(prompt, joinHints(patterns))
	joined.parts = parts
	return joined
}

// Hints returns a prompt in parts, and nil for any other text. Nobody may change the result.
func (l *Language) Hints(t Text) []*pb.Hint {
	switch {
	case t.entry == nil:
		return nil
	case len(t.args) == 0:
		return l.fixed[t.entry.index].hints
	default:
		return l.hints(t.entry, l.wordArgs(t))
	}
}

// Hints is English.Hints.
func (t Text) Hints() []*pb.Hint { return English.Hints(t) }

func (l *Language) hints(e *entry, args []string) (hints []*pb.Hint) {
	for _, p := range e.parts {
		hint := &pb.Hint{Key: p.hintKey, Effect: l.localize(p.effect, e.params, args)}
		if p.name != "" {
			hint.Name = l.localize(p.name, nil, nil)
		}
		hints = append(hints, hint)
	}
	return hints
}

func joinHints(hints []*pb.Hint) string {
	worded := make([]string, len(hints))
	for i, hint := range hints {
		if worded[i] = hint.GetEffect(); hint.GetName() != "" {
			worded[i] = hint.GetName() + ": " + worded[i]
		}
	}
	return strings.Join(worded, " · ")
}
