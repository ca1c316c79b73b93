package screens

import (
	"slices"
	"strings"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/review"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

var usualPieces = map[string]text.Text{
	"P": say("piece.pawn"), "N": say("piece.knight"), "B": say("piece.bishop"), "R": say("piece.rook"), "Q": say("piece.queen"),
}

// remark returns the one sentence for which there is room: on the guess if it is worse than the best, else on the real turn.
func remark(f *review.Feedback, table *pb.Table) []text.Text {
	switch {
	case f.Guess.Reason.Fault != review.AsGood:
		return []text.Text{why(say("why.guess"), f.Guess.Reason, table)}
	case f.Real.Reason.Fault != review.AsGood:
		return []text.Text{why(say("why.played"), f.Real.Reason, table)}
	case len(f.Guess.Actions) > 0 && !slices.Equal(f.Guess.Actions, f.Best.Actions):
		return []text.Text{say("why.as_good")}
	default:
		return nil
	}
}

func why(turn text.Text, reason review.Reason, table *pb.Table) text.Text {
	switch reason.Fault {
	case review.MissesWin:
		if table.GetVariant() != "" {
			return say("why.misses_win", turn)
		}
		return say("why.misses_king", turn)
	case review.AllowsWin:
		return say("why.allows_win", turn)
	case review.ExposesKing:
		return say("why.king", turn, reason.Own, reason.Best)
	case review.ThreatensLess:
		return say("why.threat", turn, reason.Own, reason.Best)
	case review.LessMaterial:
		return say("why.material", turn, reason.Best)
	case review.ExposesPiece:
		return say("why.piece", turn, say("piece.on", pieceCalled(reason.Piece, table), reason.Square))
	case review.FreesLess:
		return say("why.faces", turn, reason.Own, reason.Best)
	default:
		return say("why.weaker", turn)
	}
}

func pieceCalled(letter string, table *pb.Table) text.Text {
	for _, piece := range table.GetBoard().GetPieces() {
		if strings.EqualFold(piece.GetLetter(), letter) {
			return say("pieces.name", strings.ToLower(piece.GetName()))
		}
	}
	return usualPieces[strings.ToUpper(letter)]
}
