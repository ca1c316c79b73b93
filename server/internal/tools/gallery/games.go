package main

import (
	"github.com/rollroom/rollroom/bot"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/reducer"
	"github.com/rollroom/rollroom/server/internal/room/review"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/room/table"
	"github.com/rollroom/rollroom/server/internal/room/trainer"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
)

const (
	opening   = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 PPN"
	promotion = "4k3/1P6/8/8/8/8/8/K7 w - - 0 1 PPP"
	pawns     = "4k3/pppppppp/8/8/8/8/PPPPPPPP/4K3 w - - 0 1"
)

func ratedSetup(position string) *stored.Setup {
	return &stored.Setup{Mode: pb.Mode_MODE_ONLINE, Position: position, TimeControl: slowClock, Doubling: true, Rated: true}
}

func online(setup *stored.Setup) stage.Draft {
	return stage.Draft{Setup: setup, White: occupant(ann), Black: occupant(bob), WatchCode: code}
}

// match is a real table, which keeps how each viewer saw it after every command.
type match struct {
	table *table.Table
	seen  []viewpoint
}

func begin(draft stage.Draft) *match {
	m := &match{table: must(table.Load(site.Games, gameID(0), table.Opening(draft, make([]byte, 32), code, now), 1, now))}
	m.hear(attending(ann), attending(bob), reducer.Audience(888))
	return m
}

func attending(player string) reducer.News {
	return reducer.Attending{Player: player, Presence: stage.Presence{Attentive: true}}
}

func (m *match) focus() stage.Focus {
	_, _, focus := m.table.Draw(now)
	return focus
}

func (m *match) hear(all ...reducer.News) {
	var events []*stored.Event
	for _, news := range all {
		events = append(events, must(m.table.Hear(news, now))...)
	}
	m.apply(events)
}

func (m *match) look() {
	for _, player := range []string{ann, bob, eve} {
		m.seen = append(m.seen, viewpoint{player, m.table.Scene(now), m.focus()})
	}
}

func (m *match) apply(events []*stored.Event) {
	for _, event := range events {
		must(0, m.table.Apply(event, now))
	}
	m.look()
}

func (m *match) do(player string, command stage.Command) *match {
	stamp := m.table.Scene(now).Stamp
	command.Player, command.Seen = player, stage.Revision{Position: stamp.Position, Epoch: stamp.Epoch, Focus: m.focus().Count}
	m.apply(must(m.table.Decide(command, now)))
	return m
}

// playTo presses OK for whoever is awaited, until a turn is about to be rolled. It returns who is to roll.
func (m *match) playTo(turn uint32) (mover, other string) {
	for {
		scene := m.table.Scene(now)
		if mover, other = ann, bob; scene.Awaited == games.Black {
			mover, other = bob, ann
		}
		switch phase := scene.Table.GetPhase(); {
		case phase == pb.Phase_PHASE_ROLL && scene.Turn >= turn:
			return mover, other
		case phase == pb.Phase_PHASE_BLOCKED:
			m.hear(m.table.Alarm())
		case phase != pb.Phase_PHASE_MOVE:
			m.do(scene.Seat(scene.Advancer).Player, stage.Command{Verb: stage.OK})
		default:
			m.do(mover, stage.Command{Verb: stage.OK})
		}
	}
}

// onTurn is the board that notices are shown beside.
func onTurn() viewpoint { return begin(online(ratedSetup(opening))).seen[0] }

// matches has a game from its invitation to its rematch, and the other ways to play.
func matches() []viewpoint {
	ok := stage.Command{Verb: stage.OK}
	invited := online(ratedSetup(""))
	invited.Black = nil

	m := begin(online(ratedSetup(pawns)))
	mover, other := m.playTo(2)
	m.do(mover, stage.Command{Verb: stage.Offer, Kind: stage.Draw}).do(other, stage.Command{Verb: stage.Decline, Kind: stage.Draw})
	m.do(mover, stage.Command{Verb: stage.Offer, Kind: stage.Double}).do(other, stage.Command{Verb: stage.Accept, Kind: stage.Double})
	m.hear(reducer.Dropped{Player: other})
	m.hear(m.table.Alarm())
	m.hear(attending(other))
	m.do(mover, stage.Command{Verb: stage.Resign})
	m.apply([]*stored.Event{{Kind: &stored.Event_Settled{Settled: &stored.Settled{WhiteChange: -188, BlackChange: 188}}}})
	m.do(mover, stage.Command{Verb: stage.Offer, Kind: stage.Rematch}).do(other, stage.Command{Verb: stage.Decline, Kind: stage.Rematch})

	seen := m.seen
	for _, m := range []*match{
		begin(invited),
		challengeTurnedDown(),
		arrangedMatch(),
		talkativeMatch(),
		begin(online(ratedSetup(promotion))).do(ann, ok).do(ann, ok),
		begin(againstBot(&stored.Setup{Position: opening, Doubling: true})),
		begin(stage.Draft{Setup: &stored.Setup{Mode: pb.Mode_MODE_HOT_SEAT}, White: occupant(ann), Black: occupant(ann)}),
	} {
		seen = append(seen, m.seen...)
	}
	return append(seen, botBeaten()...)
}

// botBeaten has a win against a bot, and the same win after a hint.
func botBeaten() []viewpoint {
	m := begin(againstBot(&stored.Setup{Doubling: true}))
	m.apply([]*stored.Event{{Kind: &stored.Event_Ended{Ended: &pb.Result{Winner: games.White, Ending: pb.Ending_ENDING_RESIGNED}}}})
	hinted := m.table.Scene(now)
	hinted.Hinted = true
	return []viewpoint{{ann, m.table.Scene(now), m.focus()}, {ann, hinted, m.focus()}}
}

func againstBot(setup *stored.Setup) stage.Draft {
	setup.Mode = pb.Mode_MODE_BOT
	return stage.Draft{Setup: setup, White: occupant(ann), Black: &stored.Occupant{Name: "Medium bot", Bot: bot.Medium.String()}}
}

// lessons has the start of each lesson, until a number is no longer one.
func lessons() (seen []viewpoint) {
	for number := uint32(1); ; number++ {
		at := begin(againstBot(&stored.Setup{Position: opening, Lesson: number})).seen[0]
		var isLesson bool
		at.open(func(c *ui.Context) { isLesson = len(c.Stack.Top().Screen.Page(c).Body) > 0 })
		if !isLesson {
			return seen
		}
		seen = append(seen, at)
	}
}

// fairyGames has each variant, with the cursor on each piece that can move.
func fairyGames() (seen []viewpoint) {
	for _, variant := range site.Variants {
		m := begin(online(&stored.Setup{Mode: pb.Mode_MODE_ONLINE, Variant: variant, TimeControl: slowClock}))
		at := m.seen[0]
		for _, choice := range at.scene.Choices {
			at.focus.Cursor = choice.GetSquare()
			seen = append(seen, at)
		}
	}
	return seen
}

// reviews has a review at each of its moments, and with its verdict on a guess.
func reviews() (seen []viewpoint) {
	actions := []string{"e2e4", "d2d4", "g1f3"}
	script := &stored.Script{Setup: ratedSetup(opening), White: occupant(ann), Black: occupant(bob), Turns: []*stored.ScriptTurn{{Actions: actions}}}
	room := must(trainer.Load(site.Games, nil, gameID(0), trainer.Opening(&stored.ReviewOpened{Script: script, Viewer: ann, Subject: games.White, Code: code}, now), 1, now))
	study := review.Study{Subject: games.White, Analysed: true}
	study.Ledger = &review.Ledger{Dice: true, Winner: games.White, White: review.Share{Luck: 240, Loss: 130}, Black: review.Share{Luck: -120, Loss: 250}}
	for turn := range 200 + listLength {
		study.Ledger.Chances = append(study.Ledger.Chances, byte(50+turn%50))
	}
	for i := range uint32(listLength) {
		study.Turns = append(study.Turns, review.TurnNote{Number: 180 + i, Dice: "QQQ", Verdict: review.Better, Loss: 100, Luck: -100})
	}
	look := func(study review.Study) {
		scene := *room.Scene(now)
		scene.Study = &study
		seen = append(seen, viewpoint{player: ann, scene: &scene})
	}
	for study.Moment = review.AtStart; study.Moment <= review.AtEnd; study.Moment++ {
		look(study)
	}
	line := review.Line{Actions: []string{"b7b8q", "d7d8q", "g7g8q"}, Chance: 100}
	study.Moment, study.Feedback = review.AtAction, &review.Feedback{Verdict: review.Better, Guess: line, Real: line, Best: line}
	look(study)
	// The longest reasons.
	guess, played := line, line
	guess.Reason, played.Reason = review.Reason{Fault: review.ThreatensLess, Own: 108, Best: 216}, review.Reason{Fault: review.ExposesPiece, Piece: "N", Square: "d4"}
	study.Feedback = &review.Feedback{Verdict: review.Seen, Guess: guess, Real: played, Best: line, OffersBest: true}
	look(study)
	study.Moment = review.AtBest
	look(study)
	study.Moment, study.Exercise = review.AtEnd, &review.Exercise{Game: gameID(0), Turn: 1}
	look(study)
	return seen
}
