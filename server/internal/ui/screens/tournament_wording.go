package screens

import (
	"fmt"
	"time"

	"github.com/rollroom/rollroom/server/internal/lobby/tournament/standings"
	"github.com/rollroom/rollroom/server/internal/player/pictures"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

func isKnockout(h *stored.TournamentHead) bool { return h.GetFormat() == stored.Knockout }
func isUpcoming(h *stored.TournamentHead) bool { return h.GetState() == stored.TournamentUpcoming }
func isRunning(h *stored.TournamentHead) bool  { return h.GetState() == stored.TournamentRunning }

// admits reports whether a new player can enter.
func admits(h *stored.TournamentHead) bool { return isUpcoming(h) || isRunning(h) && !isKnockout(h) }

// tournamentName names one that has no name after a mascot, which follows from its id.
func tournamentName(h *stored.TournamentHead, limit int) text.Text {
	switch mascot := say("picture.of." + pictures.Of(h.GetId(), "")); {
	case h.GetName() != "":
		return say("tournament.name", clip(h.GetName(), limit))
	case isKnockout(h):
		return say("tournament.name#knockout", mascot)
	default:
		return say("tournament.name#arena", mascot)
	}
}

func formatName(format stored.TournamentFormat) text.Text {
	if format == stored.Knockout {
		return say("tournament.format#knockout")
	}
	return say("tournament.format#arena")
}

// terms says what is played.
func terms(h *stored.TournamentHead) text.Text {
	game, clock := gameName(clip(h.GetVariant(), pairedNameBytes)), controlText(h.GetTimeControl())
	if isKnockout(h) {
		return say("tournament.terms#knockout", game, clock)
	}
	return say("tournament.terms#arena", roundedUp(time.Duration(h.GetSeconds())*time.Second, time.Minute), game, clock)
}

// timing says when a tournament starts or ends. It is relative, as the server does not
// know the device's time zone, and in whole minutes, so that a list is seldom drawn again.
func timing(c *ui.Context, h *stored.TournamentHead) text.Text {
	switch {
	case isUpcoming(h) && h.StartsAt().IsZero():
		return say("tournament.timing#host")
	case isUpcoming(h) && h.StartsAt().After(c.Now):
		return startsIn(h.StartsAt().Sub(c.Now))
	case isUpcoming(h):
		return say("tournament.timing#due")
	case isRunning(h) && isKnockout(h):
		return say("tournament.timing#under_way")
	case isRunning(h) && h.EndsAt().After(c.Now):
		return say("tournament.timing#left", roundedUp(h.EndsAt().Sub(c.Now), time.Minute))
	case isRunning(h):
		return say("tournament.timing#last_games")
	case h.GetState() == stored.TournamentFinished:
		return say("tournament.timing#finished", ago(c, h.GetEndedUnixMs()))
	default:
		return say("tournament.timing#cancelled")
	}
}

func startsIn(wait time.Duration) text.Text {
	const day = 24 * time.Hour
	switch {
	case wait <= 2*time.Hour:
		return say("tournament.starts#minutes", roundedUp(wait, time.Minute))
	case wait < 2*day:
		return say("tournament.starts#hours", int(wait.Round(time.Hour)/time.Hour))
	default:
		return say("tournament.starts#days", int(wait.Round(day)/day))
	}
}

// ticking is timing with seconds, for a screen that is drawn every second.
func ticking(c *ui.Context, h *stored.TournamentHead) text.Text {
	switch toStart, toEnd := h.StartsAt().Sub(c.Now), h.EndsAt().Sub(c.Now); {
	case isUpcoming(h) && toStart > 0 && toStart < time.Hour:
		return say("tournament.starts#clock", clockFace(toStart))
	case isRunning(h) && toEnd > 0:
		return say("tournament.timing#clock", clockFace(toEnd))
	default:
		return timing(c, h)
	}
}

func clockFace(left time.Duration) string {
	seconds := roundedUp(left, time.Second)
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

func roundedUp(d, unit time.Duration) int { return int((d + unit - 1) / unit) }

// ownStanding tells an entrant where they stand and what comes next. It has nothing for anyone else.
func ownStanding(c *ui.Context, t *standings.Snapshot) (lines []text.Text) {
	own, h := t.Standing(c.Player), t.GetHead()
	switch {
	case own == nil || h.GetState() == stored.TournamentCancelled:
		return nil
	case isUpcoming(h):
		return []text.Text{say("tournament.you#entered")}
	case !isKnockout(h):
		lines = append(lines, say("tournament.place#arena", own.Place, len(t.Standings), say("points", own.GetScore())))
	case h.Over():
		lines = append(lines, say("tournament.place#knockout", own.Place, len(t.Standings)))
	}
	switch {
	case h.Over():
	case isOut(own):
		lines = append(lines, say("tournament.you#out"))
	case c.Profile.GetTournament() != h.GetId():
		lines = append(lines, say("tournament.you#left"))
	case own.GetPause() == stored.Pause_PAUSE_ABSENT:
		lines = append(lines, say("tournament.you#absent"))
	case own.Paused():
		lines = append(lines, say("tournament.you#paused"))
	case isKnockout(h) || h.EndsAt().After(c.Now):
		lines = append(lines, say("tournament.you#waiting"))
	}
	return lines
}

// isOut reports whether an entrant has no way back in.
func isOut(s *standings.Standing) bool {
	return s.GetPause() == stored.Pause_PAUSE_KNOCKED_OUT || s.GetPause() == stored.Pause_PAUSE_REMOVED
}

func pictureOf(s *standings.Standing) string { return pictures.Of(s.GetPlayer(), s.GetPicture()) }
