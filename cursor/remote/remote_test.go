package remote

import (
	"strings"
	"testing"
)

var buttons = map[string]Button{"up": Up, "down": Down, "left": Left, "right": Right, "ok": OK, "back": Back, "menu": Menu}

// play runs a script and returns a mark for each key: P fired, R fired as a repeat, . nothing.
func play(r *Remote, script string) string {
	var marks strings.Builder
	for word := range strings.FieldsSeq(script) {
		switch word {
		case "cancel":
			r.Cancel()
		case "blur", "focus":
			r.SetBlurred(word == "blur")
		default:
			phase, ok := map[byte]Phase{'+': Pressed, '=': Repeated, '-': Released}[word[0]]
			if !ok {
				phase = Tapped
			}
			fired, repeat := r.Key(buttons[strings.TrimLeft(word, "+=-")], phase)
			marks.WriteString(map[[2]bool]string{{true, false}: "P", {true, true}: "R", {}: "."}[[2]bool{fired, repeat}])
		}
	}
	return marks.String()
}

func TestKey(t *testing.T) {
	for _, c := range []struct{ why, script, want string }{
		{"arrows fire while down", "+right =right =right -right +right", "PRR.P"},
		{"a second down is a repeat", "+left +left -left +left", "PR.P"},
		{"a repeat without a down is a repeat", "=up +up", "RR"},
		{"taps are new presses", "down down", "PP"},
		{"a tap releases a held arrow", "+up up up", "PRP"},
		{"arrows are held separately", "+right +up -up +right", "PP.R"},
		{"a hold outlasts a menu", "+right cancel cancel +right", "PR"},
		{"a release missed in the background", "+right blur focus +right -right +right", "PR.P"},
		{"a release seen in the background", "+right blur -right focus +right", "P.P"},
		{"a down seen in the background", "blur +right focus +right", ".R"},
		{"OK fires once, on release", "+ok =ok +ok -ok -ok", "...P."},
		{"OK taps", "ok ok", "PP"},
		{"OK needs its down", "-ok =ok -ok", "..."},
		{"a cancelled OK cannot re-arm", "+ok cancel +ok =ok -ok +ok -ok", ".....P"},
		{"blur cancels OK", "+ok blur focus +ok -ok ok", "...P"},
		{"an OK begun in the background", "blur +ok focus +ok -ok", "..."},
		{"an OK released in the background", "+ok blur -ok focus ok", "..P"},
		{"Back and Menu fire on release", "+back =back -back +menu =menu -menu", "..P..P"},
		{"and on a lone release or a tap", "-back -menu back menu", "PPPP"},
		{"nothing fires in the background", "blur up ok back menu -back", "....."},
	} {
		if got := play(&Remote{}, c.script); got != c.want {
			t.Errorf("%s: %q gives %s, want %s", c.why, c.script, got, c.want)
		}
	}
}

func TestState(t *testing.T) {
	var r Remote
	if play(&r, "+ok +left"); !r.Armed() || !r.Held(OK) || !r.Held(Left) || r.Held(Right) || r.Blurred() {
		t.Errorf("with OK and Left down: %+v", r)
	}
	if play(&r, "blur"); r.Armed() || !r.Held(OK) || !r.Held(Left) || !r.Blurred() {
		t.Errorf("after blur: %+v", r)
	}
}

func TestUnknownEventsAreIgnored(t *testing.T) {
	var r Remote
	button, _ := r.Key(Menu+1, Tapped)
	phase, _ := r.Key(Up, Tapped+1)
	r.Restore([]Button{Menu + 1, 200}, true)
	if button || phase || r != (Remote{}) {
		t.Errorf("fired %v and %v, leaving %+v", button, phase, r)
	}
}

func TestRestore(t *testing.T) {
	for _, c := range []struct {
		before      string
		held        []Button
		armed       bool
		after, want string
	}{
		{"+left", []Button{Right, OK}, true, "+left +right -ok", "PRP"},
		{"+ok", []Button{OK}, false, "+ok -ok", ".."},
		{"", nil, true, "-ok", "."},
		{"blur", []Button{OK}, true, "focus -ok", "."},
	} {
		var r Remote
		play(&r, c.before)
		r.Restore(c.held, c.armed)
		if got := play(&r, c.after); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}
