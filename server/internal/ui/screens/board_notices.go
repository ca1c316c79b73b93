package screens

import (
	"cmp"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/room/stage"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// matchNotice tells the most pressing news, to players and spectators alike.
func matchNotice(g *ui.Game) text.Text {
	if g.Scene.Result != nil {
		if news := rematchNews(g); !news.IsZero() {
			return news
		}
		return ending(g)
	}
	for _, news := range [...]func(*ui.Game) text.Text{turnNews, claimNews, drawNews, outageNews, cubeNews, checkNews} {
		if notice := news(g); !notice.IsZero() {
			return notice
		}
	}
	return text.Text{}
}

func turnNews(g *ui.Game) text.Text {
	switch {
	case g.Phase() == pb.Phase_PHASE_BLOCKED:
		return say("notice.blocked")
	case !g.Scene.Hint.IsZero():
		return say("notice.hint", g.Scene.Hint)
	default:
		return text.Text{}
	}
}

func claimNews(g *ui.Game) text.Text {
	for _, side := range games.Sides {
		switch absent := games.Other(side); {
		case !g.Scene.Seat(side).Claim || g.Holds(absent):
		case !g.Holds(side):
			return say("notice.claimable", who(g, absent))
		case side == g.Scene.Awaited: // OK plays on
			return say("notice.claim#by_menu", who(g, absent))
		default:
			return say("notice.claim#by_ok", who(g, absent))
		}
	}
	return text.Text{}
}

func drawNews(g *ui.Game) text.Text {
	switch offer, decliner := g.Scene.Table.GetOffer(), declinerOf(g, stage.Draw); {
	case offer.GetKind() == stage.Draw && g.IsYou(offer.GetBy()):
		return say("notice.you_offer_draw")
	case offer.GetKind() == stage.Draw:
		return say("notice.draw_offered", who(g, offer.GetBy()))
	case g.IsYou(decliner):
		return say("notice.you_declined_draw")
	case decliner != games.Nobody:
		return say("notice.draw_declined", who(g, decliner))
	default:
		return text.Text{}
	}
}

// declinerOf returns the side that has just turned down an offer of a kind, if one has.
func declinerOf(g *ui.Game, kind pb.OfferKind) pb.Side {
	for _, side := range games.Sides {
		if g.Scene.Seat(side).Declined == kind {
			return games.Other(side)
		}
	}
	return games.Nobody
}

func outageNews(g *ui.Game) text.Text {
	reader := cmp.Or(g.Side(), g.Scene.Awaited) // spectators are told for as long as the mover is
	if reader == games.Nobody || g.Scene.Seat(reader).TimeGivenBack == games.Nobody {
		return text.Text{}
	}
	return say("notice.time_given_back", text.Side(g.Scene.Seat(reader).TimeGivenBack))
}

func cubeNews(g *ui.Game) text.Text {
	switch cube := g.Scene.Table.GetCube(); {
	case !cube.GetJustTaken():
		return text.Text{}
	case g.IsYou(cube.GetOwner()):
		return say("notice.you_accepted_double", cube.GetValue())
	default:
		return say("notice.double_accepted", who(g, cube.GetOwner()), cube.GetValue())
	}
}

func checkNews(g *ui.Game) text.Text {
	switch board := g.Scene.Table.GetBoard(); {
	case board.GetCheck() != "":
		return say("notice.check")
	case board.GetMustCapture():
		return say("notice.must_capture")
	default:
		return text.Text{}
	}
}
