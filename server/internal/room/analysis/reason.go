package analysis

import (
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/review"
)

// These say roughly how many points of chance a fact is worth. They only choose which
// fact to tell; every number that is told is exact.
const (
	pointsPerPawn = 4
	pointsPerFace = 2
	// A piece under attack is taken only if the roll shows its attacker.
	pointsPerExposedPawn = 1.5
	// The opponent has a turn in which to meet a threat.
	threatsCarriedOut = 0.5
	// leastShare is how much of a loss a fact must account for to be called its reason.
	leastShare = 1.0 / 3
	allRolls   = 216
)

// Explain says why a line is worse than the best. It returns the zero Reason for one that is as good.
func Explain(rolled games.Game, line, best review.Line) review.Reason {
	loss := best.Chance - line.Chance
	lineDone, bestDone := after(rolled, line.Actions), after(rolled, best.Actions)
	if mover := rolled.Mover(); bestDone.Result().GetWinner() == mover && lineDone.Result().GetWinner() != mover {
		return review.Reason{Fault: review.MissesWin}
	}
	if loss < review.NoticeableLoss {
		return review.Reason{}
	}
	own, better := games.FactsAfter(lineDone), games.FactsAfter(bestDone)
	if own.Loses && !better.Loses {
		return review.Reason{Fault: review.AllowsWin}
	}
	reason, heaviest := review.Reason{Fault: review.Weaker}, leastShare*float64(loss)
	weigh := func(points float64, fact review.Reason) {
		if points > heaviest {
			reason, heaviest = fact, points
		}
	}
	weigh(float64((own.Danger-better.Danger)*best.Chance)/allRolls, review.Reason{Fault: review.ExposesKing, Own: own.Danger, Best: better.Danger})
	weigh(threatsCarriedOut*float64((better.Threat-own.Threat)*(100-line.Chance))/allRolls, review.Reason{Fault: review.ThreatensLess, Own: own.Threat, Best: better.Threat})
	pawns := (better.Material - own.Material + games.PawnValue/2) / games.PawnValue
	weigh(pointsPerPawn*float64(pawns), review.Reason{Fault: review.LessMaterial, Best: pawns})
	weigh(pointsPerExposedPawn*float64(own.Exposure-better.Exposure)/games.PawnValue, review.Reason{Fault: review.ExposesPiece, Piece: own.Exposed.GetPiece(), Square: own.Exposed.GetSquare()})
	weigh(pointsPerFace*float64(better.Faces-own.Faces), review.Reason{Fault: review.FreesLess, Own: own.Faces, Best: better.Faces})
	return reason
}
