package session

import (
	"context"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/screens"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

const (
	// A result shows for resultGlimpse before the next game, and for resultLinger before the standings.
	resultGlimpse = 1200 * time.Millisecond
	resultLinger  = 4 * time.Second
	// An older result than oldResult was opened to be looked at, and stays.
	oldResult = time.Minute
	// retryPairingAfter spaces the attempts to enter a game whose room is still being made or moved.
	retryPairingAfter = 250 * time.Millisecond
)

// escort feeds ui.Escort. The profile names each game, so it waits for news and polls nothing.
type escort struct {
	s     *Session
	feed  ui.Escort
	since time.Time
}

func (e escort) refresh(ctx context.Context, _ bool) (time.Duration, error) {
	scene := e.s.scene()
	ended := scene != nil && scene.Result != nil && e.s.plays(scene.Draft)
	if game := e.s.viewer().Profile.GetTournamentGame(); game != "" && (scene == nil || scene.ID != game) {
		if scene != nil && scene.Setup.GetTournament() != "" && e.s.plays(scene.Draft) && !ended {
			return 0, nil // word of the next game has overtaken the end of this one
		}
		if ended && time.Since(scene.EndedAt) < resultGlimpse {
			return max(resultGlimpse-time.Since(scene.EndedAt), time.Millisecond), nil
		}
		if err := e.takeTo(ctx, game); err != nil {
			e.s.logFailure(err)
			return max(retryPairingAfter, min(time.Since(e.since)/4, time.Minute)), nil
		}
		return 0, nil
	}
	if !ended || scene.Setup.GetTournament() == "" || e.since.Sub(scene.EndedAt) > oldResult {
		return 0, nil
	}
	if left := resultLinger - time.Since(e.since); left > 0 {
		return left, nil
	}
	return 0, e.showStandings(ctx, scene.Setup.GetTournament())
}

// takeTo enters a game, unless it has ended or someone waits on the player in another.
func (e escort) takeTo(ctx context.Context, game string) error {
	if current, err := makeWayFor(ctx, e.s, game); err != nil {
		return err
	} else if current != game {
		e.s.notify(text.New("notice.tournament_game"))
		return nil
	}
	if live, err := e.inPlay(ctx, game); !live {
		return err
	}
	return e.s.enter(ctx, game, 0, nil)
}

// inPlay reports whether a game is online, and has begun but not ended.
func (e escort) inPlay(ctx context.Context, game string) (bool, error) {
	underWay := func(scene *stage.Scene) bool {
		return scene.Setup.GetMode() == pb.Mode_MODE_ONLINE && scene.Result == nil && scene.Table.GetPhase() != pb.Phase_PHASE_WAITING
	}
	if scene := e.s.scene(); scene != nil && scene.ID == game {
		return underWay(scene), nil
	}
	v, err := e.s.approach(ctx, game)
	if err != nil {
		return false, err
	}
	defer v.link.Leave()
	return underWay(v.latest()), nil
}

// showStandings leaves a result, unless the player has turned to something else.
func (e escort) showStandings(ctx context.Context, id string) error {
	t, err := e.s.tournament(ctx, id)
	if t != nil {
		e.s.update(func(c *ui.Context) {
			if c.Game != nil && screens.AttendsTo(c, id) {
				screens.BringTournament(c, t.GetHead())
			}
		})
	}
	return err
}

// stop says so if it is the tournament that has ended.
func (e escort) stop(ctx context.Context) {
	if e.s.retired || e.feed.Tournament == "" || e.s.viewer().Profile.GetTournament() != "" {
		return
	}
	if t, _ := e.s.tournament(ctx, e.feed.Tournament); t != nil { // else the list will tell
		e.s.update(func(c *ui.Context) { screens.AnnounceEnd(c, t.GetHead()) })
	}
}
