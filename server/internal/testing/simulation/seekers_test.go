package simulation

import (
	"sync"
	"time"
)

// seekPatience outlasts the time that an abort keeps two apart, and the widest gap between two ratings.
const seekPatience = 3*time.Minute + 40*time.Second

// lastRound is one search by all the seekers at once, after the storm.
type lastRound struct {
	expected int
	mu       sync.Mutex
	ready    int
	matches  []string // the game that each got, if any
}

func (r *lastRound) with(f func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	f()
}

func (w *world) startSeekers(n int) {
	round := &lastRound{expected: n}
	for range n {
		w.start(&party{}, func(c *client, p *party) {
			s := &seeker{client: c}
			s.playQuickMatches(p)
			s.seekOnceMore(p, round)
		})
	}
}

// seeker is a client of quick matches.
type seeker struct {
	*client
	match     string // the last that it was shown
	matchedAt time.Time
}

// noteMatch reports whether a new match is showing, and checks that the one before it is over.
func (c *seeker) noteMatch() bool {
	w, game := c.world, c.view.GetTable().GetGame()
	if !c.playing() || game == c.match {
		return false
	}
	if c.match != "" && !w.ended(c.match, w.logOf(c.match)) && !w.losses.since(c.matchedAt.Add(-calm)) {
		w.broken(oneMatch, "run %d was taken into %s before %s had ended", c.run, game, c.match)
	}
	c.match, c.matchedAt = game, time.Now()
	return true
}

// playQuickMatches seeks, plays a little and resigns while the storm lasts. It
// gives some searches up, and ends on the home screen with no search and no game.
func (c *seeker) playQuickMatches(p *party) {
	var resignAt time.Time
	for c.stays(p) {
		if c.noteMatch() {
			resignAt = time.Now().Add(c.luck.upTo(8 * time.Second))
		}
		switch {
		case c.playing() && time.Now().Before(resignAt):
			c.play()
		case c.playing():
			c.follow(toResign)
		case c.world.stormy() && (c.screen() != "seeking" || c.luck.below(100) == 0):
			c.follow(toSeeking)
		case c.world.stormy():
		case c.screen() != "home" || c.offers("seeking.return"):
			c.follow(toGiveUp)
		case c.offers("home.resume"): // a failover has undone its resignation, and a new match would give way to this one
			c.choose("home.resume")
		case c.world.calm():
			return
		}
	}
}

// seekOnceMore checks that with no fault each seeker gets a game, which exactly one other has too.
func (c *seeker) seekOnceMore(p *party, round *lastRound) {
	awaitAll := func(arrived func() int) {
		for all := false; !all && c.stays(p); {
			round.with(func() { all = arrived() == round.expected })
		}
	}
	round.with(func() { round.ready++ })
	awaitAll(func() int { return round.ready })
	for began := time.Now(); c.stays(p) && !c.playing() && time.Since(began) < seekPatience; {
		if c.screen() != "seeking" {
			c.follow(toSeeking)
		}
	}
	c.noteMatch()
	game := c.view.GetTable().GetGame()
	round.with(func() { round.matches = append(round.matches, game) })
	awaitAll(func() int { return len(round.matches) })
	round.with(func() {
		if !c.seated() || count(round.matches, func(other string) bool { return other == game }) != 2 {
			c.world.broken(getsMatch, "run %d got %q, of %q, and shows {%v}", c.run, game, round.matches, c.view.GetScreen())
		}
	})
	c.resign(p)
}
