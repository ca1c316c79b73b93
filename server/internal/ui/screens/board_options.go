package screens

import (
	"slices"
	"strconv"
	"strings"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// askOption puts the question that ends a move's entry, such as what a pawn becomes.
func askOption(g *ui.Game, p *ui.Page) {
	p.Start = strconv.Itoa(g.Focus.Option - 1)
	for i, option := range g.Scene.Options {
		var label text.Text
		p.Title, label = wordOption(g.Scene.Table.GetBoard().GetPieces(), option)
		p.Add(ui.Row{Key: strconv.Itoa(i), Label: label})
	}
}

// wordOption takes the names of a variant's pieces, and none for Dice Chess.
func wordOption(pieces []*pb.PieceName, option string) (title, label text.Text) {
	at := slices.IndexFunc(pieces, func(p *pb.PieceName) bool { return strings.ToLower(p.GetName()) == option })
	switch {
	case len(pieces) == 0:
		return say("status.promote"), say("promote.*", say("promotion."+option)).Member(option)
	case at >= 0:
		return say("status.promote"), say("promote.*", pieces[at].GetName()).Member(option)
	case option == games.ConfirmPass:
		return say("status.confirm_pass"), say("confirm.pass")
	case option == games.ConfirmCastling:
		return say("status.confirm_castling"), say("confirm.castling")
	default:
		return say("status.which_move"), say("option.move", option)
	}
}
