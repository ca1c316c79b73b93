package screens

import (
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/lobby/tournament/standings"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

func init() { ui.Register[Bracket]("bracket", ui.InMenus, "A knockout's ties, round by round.") }

const (
	// drawnRounds of a bracket fit beside the rows.
	drawnRounds = 3
	// bracketNameBytes lets a page of ties and their tree fit in a frame.
	bracketNameBytes = 18
)

// Bracket lists every tie, and draws the part of the tree around the focused one. It opens at the viewer's latest.
type Bracket struct{}

// tiePlace finds a tie among the rounds.
type tiePlace struct{ round, index int }

// ties returns those that have a player yet.
func (Bracket) ties(c *ui.Context) (places []tiePlace, _ longList) {
	t, _ := shownTournament(c)
	if t == nil {
		return nil, longList{}
	}
	start, own := -1, t.Standing(c.Player)
	for round, ties := range t.Rounds() {
		for index, tie := range ties {
			if own != nil && (tie.GetUpper() == own.Number || tie.GetLower() == own.Number) {
				start = len(places)
			}
			if tie.GetUpper() != 0 || tie.GetLower() != 0 {
				places = append(places, tiePlace{round, index})
			}
		}
	}
	if start < 0 { // a spectator wants the latest round
		start = len(places) - 1
	}
	return places, longList{count: len(places), start: start}
}

// Key implements ui.KeyTaker.
func (b Bracket) Key(c *ui.Context, key ui.Key) (ui.Effect, bool) {
	_, list := b.ties(c)
	return list.key(c, key)
}

// Page implements ui.Screen.
func (b Bracket) Page(c *ui.Context) ui.Page {
	t, p := shownTournament(c)
	places, list := b.ties(c)
	if len(places) == 0 {
		return p
	}
	p.Title = roundName(t, places[list.focused(c)].round)
	p.Say(ownStanding(c, t)...)
	p.Bracket = treeAround(t, places[list.focused(c)], c.Player)
	list.fill(c, &p, func(index int) ui.Row { return tieRow(t, places[index]) })
	p.Prompt = listPrompt(p)
	return p
}

func roundName(t *standings.Snapshot, round int) text.Text {
	switch ties := len(t.Rounds()[round]); ties {
	case 1:
		return say("bracket.round#final")
	case 2:
		return say("bracket.round#semi")
	case 4:
		return say("bracket.round#quarter")
	default:
		return say("bracket.round#early", 2*ties)
	}
}

func bracketName(t *standings.Snapshot, number uint32) string {
	return clip(t.Entrant(number).GetName(), bracketNameBytes)
}

func tieRow(t *standings.Snapshot, at tiePlace) ui.Row {
	tie := t.Rounds()[at.round][at.index]
	first, second := tie.GetUpper(), tie.GetLower()
	if first == 0 || second != 0 && tie.GetWinner() == second {
		first, second = second, first
	}
	row := ui.Row{Detail: roundName(t, at.round)}
	switch name := bracketName(t, first); {
	case second == 0 && tie.GetDecided():
		row.Label = say("bracket.bye", name)
	case second == 0:
		row.Label = say("bracket.waits", name)
	case tie.GetWinner() != 0:
		row.Label = say("bracket.beat", name, bracketName(t, second))
	default:
		row.Label = versus(name, bracketName(t, second))
	}
	if game := t.Numbered(first).Game; game != "" && !tie.GetDecided() {
		row.Choose = ui.Do(ui.Watch{Game: game})
	}
	return row
}

// treeAround returns the rounds from a tie onwards, or the last ones if there are too few of those.
func treeAround(t *standings.Snapshot, at tiePlace, viewer string) *pb.Bracket {
	rounds := t.Rounds()
	last := min(at.round+drawnRounds, len(rounds)) - 1
	root := at.index >> (last - at.round)
	entrants := []uint32{rounds[last][root].GetWinner()}
	for depth := range min(drawnRounds, last+1) {
		for _, tie := range rounds[last-depth][root<<depth : (root+1)<<depth] {
			entrants = append(entrants, tie.GetUpper(), tie.GetLower())
		}
	}
	tree, slotOf := &pb.Bracket{}, map[uint32]uint32{0: 0}
	for _, number := range entrants {
		if _, named := slotOf[number]; !named {
			tree.Names = append(tree.Names, bracketName(t, number))
			slotOf[number] = uint32(len(tree.Names))
		}
		tree.Slots = append(tree.Slots, slotOf[number])
	}
	if own := t.Standing(viewer); own != nil {
		tree.Marked = slotOf[own.Number]
	}
	return tree
}
