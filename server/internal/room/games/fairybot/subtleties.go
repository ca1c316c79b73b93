package fairybot

import (
	"math/bits"

	"github.com/rollroom/rollroom/internal/fairy"
)

// refine adds to White's lead what the stronger levels see, once the armies are mustered.
func (j *judge) refine(board *fairy.Board, lead int) int {
	phase := min(opening, opening*(j.armies[0].officers+j.armies[1].officers)/max(j.officers, 1))
	var scores [2]int
	for square, piece := range board.Pieces() {
		side, at := j.placeOf(square, piece)
		switch t, own, other := j.traits(piece), &j.armies[side], &j.armies[1-side]; t.role {
		case king:
			if aboutMate(j.goals.rules) {
				scores[side] += j.kingScore(own, other, phase)
			}
		case liability:
		case pawn:
			scores[side] += j.pawnScore(at, own, other, phase)
		case officer:
			mobility := (t.Movement.Mobility(board, square) - t.usualMobility) * t.mobilityWeight / 16
			menace := max(0, 5-at.distance(j.turned(other.king))) * min(t.Value, 1200) / 128
			if scores[side] += mobility; other.hasKing {
				scores[side] += menace * phase / opening
			}
		}
	}
	lead += scores[0] - scores[1]
	leader, other := &j.armies[0], &j.armies[1]
	if lead < 0 {
		leader, other = other, leader
	}
	if onlyMate := !j.goals.any() && j.goals.rules.Results.Stalemate == fairy.Drawn; onlyMate && leader.pawns == 0 && leader.officers-other.officers < matingLead {
		return lead / 4
	}
	return lead
}

// kingScore keeps a king at home behind pawns, and brings it out as the officers go.
// Against a side that has little left, it drives that king to a corner and follows.
func (j *judge) kingScore(own, other *army, phase int) int {
	at := own.king
	files, ranks := j.inwards(at)
	shelter := 0
	for _, pawns := range own.pawnRanks[at.file:][:3] {
		if ahead := pawns >> (at.rank + 1); ahead&1 != 0 {
			shelter += 14
		} else if ahead&2 != 0 {
			shelter += 7
		}
	}
	early, late := shelter-25*min(at.rank, 4)-15*max(files-1, 0), 10*(files+ranks)
	score := (early*phase + late*(opening-phase)) / opening
	if other.hasKing && own.officers > 2*other.officers+other.pawns {
		prey := j.turned(other.king)
		files, ranks = j.inwards(prey)
		apart := abs(at.file-prey.file) + abs(at.rank-prey.rank)
		score += (200 - 10*(files+ranks) - 15*min(files, ranks) - 12*apart) * (opening - phase) / opening
	}
	return score
}

// pawnScore marks down a doubled or lone pawn, and values one that no pawn can stop by how far it has come.
func (j *judge) pawnScore(at place, own, other *army, phase int) (score int) {
	file := at.file + 1
	if bits.OnesCount16(own.pawnRanks[file]) > 1 {
		score -= 8
	}
	if own.pawnRanks[file-1]|own.pawnRanks[file+1] == 0 {
		score -= 10
	}
	toGo := j.turned(at).rank
	if guards := other.pawnRanks[file-1] | other.pawnRanks[file] | other.pawnRanks[file+1]; guards&(1<<toGo-1) != 0 {
		return score
	}
	near, ahead := max(7-toGo, 1), place{at.file, at.rank + 1}
	escort := 0
	if own.hasKing && other.hasKing {
		escort = ahead.distance(j.turned(other.king)) - ahead.distance(own.king)
	}
	return score + (near*near*(2*opening+2*(opening-phase))+2*near*escort*(opening-phase))/opening
}
