package device

import (
	"slices"
	"time"
)

// The screens, by the names that clients see.
const (
	homeScreen       = "home"
	quickScreen      = "quick"
	seekingScreen    = "seeking"
	friendScreen     = "friend"
	recentScreen     = "recent"
	newGameScreen    = "new_game"
	joinScreen       = "join"
	seatsTakenScreen = "seats_taken"
	botsScreen       = "bots"
	variantsScreen   = "variants"
	variantScreen    = "variant"
	piecesScreen     = "pieces"
	watchScreen      = "watch"
	watchCodeScreen  = "watch_code"
	channelScreen    = "channel"
	moreScreen       = "more"
	settingsScreen   = "settings"
	looksScreen      = "looks"
	phoneScreen      = "phone"
	nameScreen       = "name"
	historyScreen    = "history"
	finishedScreen   = "finished"
	leadersScreen    = "leaders"
	rulesScreen      = "rules"
	trainerScreen    = "trainer"
	uploadScreen     = "upload"
	importScreen     = "import"
	forgetScreen     = "confirm_forget"

	boardScreen  = "board"
	menuScreen   = "menu"
	resignScreen = "confirm_resign"
	shareScreen  = "share"
	offerScreen  = "offer"
	resultScreen = "result"

	turnsScreen   = "turns"
	worstScreen   = "worst"
	summaryScreen = "summary"
)

const (
	maxLayers = 8
	// okGuard is how long a screen that opened by itself ignores OK, which was
	// probably meant for what it covered.
	okGuard = 700 * time.Millisecond
)

// layer is one open screen.
type layer struct {
	name     string
	subject  string // what it is about, or what has been typed on it
	row      string // the key of the focused row; empty until it is first drawn
	page     int
	unasked  bool // it opened by itself
	openedAt time.Time
}

func (d *Device) top() *layer { return &d.stack[len(d.stack)-1] }

func (d *Device) index(name string) int {
	return slices.IndexFunc(d.stack, func(l layer) bool { return l.name == name })
}

func (d *Device) has(name string) bool { return d.index(name) >= 0 }

func (d *Device) open(name, subject string) {
	d.stack = append(d.stack, layer{name: name, subject: subject, openedAt: d.now})
	d.stackChanged()
}

// interrupt opens a screen that no key asked for.
func (d *Device) interrupt(name, subject string) {
	d.open(name, subject)
	d.top().unasked = true
}

func (d *Device) closeTop() { d.keep(len(d.stack) - 1) }

// closeTo closes every screen above the one named, if it is open.
func (d *Device) closeTo(name string) {
	if at := d.index(name); at >= 0 {
		d.keep(at + 1)
	}
}

func (d *Device) keep(layers int) {
	if layers = max(layers, 1); layers < len(d.stack) {
		d.stack = d.stack[:layers]
		d.stackChanged()
	}
}

func (d *Device) stackChanged() {
	if !d.has(boardScreen) {
		d.game, d.scene = "", nil
	}
	d.cancelOK(nil)
	d.redraw()
}

// screenID is the FNV-1a hash of what makes the layer at that depth the screen it is.
func (d *Device) screenID(depth int) uint32 {
	l := &d.stack[depth]
	parts := [3]string{l.name}
	if board := d.index(boardScreen); board >= 0 && depth >= board {
		parts[1], parts[2] = d.game, l.subject
	}
	id := uint32(2166136261)
	for _, part := range parts {
		for i := range len(part) {
			id = (id ^ uint32(part[i])) * 16777619
		}
	}
	return id
}

// stillOpen reports whether a key pressed on that screen may act on the top one.
// It may if only the device's own keys have opened screens over it since.
func (d *Device) stillOpen(id uint32) bool {
	for depth := len(d.stack) - 1; depth >= 0; depth-- {
		if d.screenID(depth) == id {
			return true
		}
		if d.stack[depth].unasked {
			break
		}
	}
	return false
}

// guarded reports whether the top screen is a dialog too new to take an OK.
func (d *Device) guarded() bool {
	top := d.top()
	return top.unasked && top.name != boardScreen && d.now.Sub(top.openedAt) < okGuard
}
