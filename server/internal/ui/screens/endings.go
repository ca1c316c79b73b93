package screens

import (
	"strings"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// verdict says who has won the game that is showing.
func verdict(g *ui.Game) text.Text {
	result := g.Scene.Table.GetResult()
	switch winner := result.GetWinner(); {
	case result.GetEnding() == pb.Ending_ENDING_ABORTED:
		return say("verdict.aborted")
	case winner == games.Nobody:
		return say("verdict.draw")
	case g.IsYou(winner):
		return say("verdict.you_win")
	default:
		return say("verdict.wins", who(g, winner))
	}
}

// ending says how the game that is showing ended.
func ending(g *ui.Game) text.Text {
	result := g.Scene.Table.GetResult()
	switch side := result.GetNeverPlayed(); {
	case g.Scene.TurnedDown && g.Scene.Booking != nil:
		return say("ending.aborted#declined")
	case g.Scene.TurnedDown:
		return say("ending.aborted#turned_down")
	case g.IsYou(side):
		return say("ending.aborted#you")
	case side != games.Nobody && g.HasDice():
		return say("ending.aborted#no_roll", who(g, side))
	case side != games.Nobody:
		return say("ending.aborted#no_move", who(g, side))
	case result.GetEnding() == pb.Ending_ENDING_ABORTED && g.Scene.White != nil && g.Scene.Black != nil:
		return say("ending.aborted#called_off")
	default:
		return cause(result, fallenRoyal(g.Scene.Table))
	}
}

// fallenRoyal names the piece whose capture has ended a game, if one has.
func fallenRoyal(t *pb.Table) text.Text {
	if t.GetVariant() == "" {
		return say("piece.king")
	}
	if actions := t.GetLastActions(); len(actions) > 0 && len(actions[len(actions)-1].GetCaptures()) == 1 {
		for _, piece := range t.GetBoard().GetPieces() {
			if strings.EqualFold(piece.GetLetter(), actions[len(actions)-1].GetCaptures()[0].GetPiece()) {
				return say("pieces.name", strings.ToLower(piece.GetName()))
			}
		}
	}
	return say("piece.royal")
}

func royalOf(game *stored.Finished) text.Text {
	if game.GetVariant() == "" {
		return say("piece.king")
	}
	return say("piece.royal")
}

// cause says how a game ended. royal names the piece whose capture wins it.
func cause(result *pb.Result, royal text.Text) text.Text {
	drawn, loser := result.GetWinner() == games.Nobody, text.Side(games.Other(result.GetWinner()))
	if words, ok := fairyCause(result); ok {
		return words
	}
	switch result.GetEnding() {
	case pb.Ending_ENDING_KING_CAPTURED:
		if royal.ID() != "piece.king" {
			return say("ending.king_captured#royal", loser, royal)
		}
		return say("ending.king_captured", loser)
	case pb.Ending_ENDING_CHECKMATE:
		return say("ending.checkmate", loser)
	case pb.Ending_ENDING_STALEMATE:
		return say("ending.stalemate")
	case pb.Ending_ENDING_NO_MOVES:
		return say("ending.no_moves", loser)
	case pb.Ending_ENDING_BY_RULE:
		if drawn {
			return say("ending.by_rule_draw")
		}
		return say("ending.by_rule", loser)
	case pb.Ending_ENDING_REPETITION:
		return say("ending.repetition")
	case pb.Ending_ENDING_RESIGNED:
		if drawn {
			return say("ending.resigned_draw")
		}
		return say("ending.resigned", loser)
	case pb.Ending_ENDING_TIMEOUT:
		if drawn {
			return say("ending.timeout_draw")
		}
		return say("ending.timeout", loser)
	case pb.Ending_ENDING_DOUBLE_DECLINED:
		return say("ending.double_declined", loser)
	case pb.Ending_ENDING_ABANDONED:
		if drawn {
			return say("ending.abandoned_draw")
		}
		return say("ending.abandoned", loser)
	case pb.Ending_ENDING_AGREED:
		return say("ending.agreed")
	case pb.Ending_ENDING_NO_PROGRESS:
		return say("ending.no_progress")
	case pb.Ending_ENDING_UNSPECIFIED:
		return say("ending.unknown")
	default:
		return say("ending.aborted")
	}
}

// fairyCause words the results that only a variant's own rules give.
func fairyCause(result *pb.Result) (_ text.Text, ok bool) {
	winner, loser := text.Side(result.GetWinner()), text.Side(games.Other(result.GetWinner()))
	switch ending, drawn := result.GetEnding(), result.GetWinner() == games.Nobody; {
	case drawn && ending == pb.Ending_ENDING_GOAL_REACHED:
		return say("ending.goal_reached#draw"), true
	case drawn && ending == pb.Ending_ENDING_EXTINCTION:
		return say("ending.extinction#draw"), true
	case drawn:
		return text.Text{}, false
	case ending == pb.Ending_ENDING_GOAL_REACHED:
		return say("ending.goal_reached", winner), true
	case ending == pb.Ending_ENDING_EXTINCTION:
		return say("ending.extinction", winner), true
	case ending == pb.Ending_ENDING_CHECKS_GIVEN:
		return say("ending.checks_given", winner), true
	case ending == pb.Ending_ENDING_PERPETUAL_CHECK:
		return say("ending.perpetual_check", loser), true
	case ending == pb.Ending_ENDING_STALEMATE:
		return say("ending.stalemate#wins", winner), true
	case ending == pb.Ending_ENDING_REPETITION:
		return say("ending.repetition#decides", loser), true
	case ending == pb.Ending_ENDING_NO_PROGRESS:
		return say("ending.no_progress#decides", loser), true
	default:
		return text.Text{}, false
	}
}

// outcome says how a game in the player's history went.
func outcome(game *stored.Finished, nameLimit int) text.Text {
	opponent, winner := nameOf(game.GetOpponent(), nameLimit), game.GetResult().GetWinner()
	switch hotSeat := game.BothSides(); {
	case hotSeat && winner == games.Nobody:
		return say("history.hot_seat_draw")
	case hotSeat:
		return say("history.hot_seat", text.Side(winner))
	case winner == games.Nobody:
		return say("history.draw", opponent)
	case winner == game.GetSide():
		return say("history.won", opponent)
	default:
		return say("history.lost", opponent)
	}
}
