package device

import (
	"cmp"
	"slices"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/room/games"
	"github.com/rollroom/rollroom/server/internal/stored"
)

func (d *Device) variantList(*layer) page {
	p := page{title: say("variants.title", "Fairy chess")}
	for _, variant := range d.site.Variants {
		r := row{key: variant.GetId(), label: variantName(variant), choose: d.opens(variantScreen, variant.GetId())}
		if compiled, err := games.Compile(variant); err == nil && compiled.About != "" {
			r.detail = say("variant.about", "%s", clip(compiled.About, aboutBytes))
		}
		p.rows = append(p.rows, r)
	}
	return p
}

// aboutBytes lets a full page of variants fit in a frame.
const aboutBytes = 80

func variantName(variant *stored.Variant) *pb.Text {
	return say("variant.name", "%s", variant.GetName())
}

// chosenVariant returns the variant whose screen is open, or nil for Dice Chess.
func (d *Device) chosenVariant() *stored.Variant {
	if at := d.index(variantScreen); at >= 0 {
		return d.site.Variants.Find(d.stack[at].subject)
	}
	return nil
}

// variant's subject is the variant's id.
func (d *Device) variant(*layer) page {
	variant := d.chosenVariant()
	compiled, err := games.Compile(variant)
	if err != nil {
		return page{title: say("variant.gone", "This server no longer has that game")}
	}
	p := page{
		title: variantName(variant),
		rows: []row{
			entry("variant.bot", "Play a bot", "From easy to expert", d.opens(botsScreen, "")),
			entry("variant.friend", "Play a friend", "On another TV, with a six-digit code", d.opens(newGameScreen, "")),
			entry("variant.hot_seat", "Two on one remote", "Pass the remote after each move",
				does(Create{Setup: &stored.Setup{Mode: pb.Mode_MODE_HOT_SEAT, Variant: variant}})),
			entry("variant.pieces", "The pieces", "How each of them moves", d.opens(piecesScreen, "")),
		},
	}
	if compiled.About != "" {
		p.body = []*pb.Text{say("variant.about", "%s", compiled.About)}
	}
	return p
}

func (d *Device) pieces(l *layer) page {
	variant := d.chosenVariant()
	compiled, err := games.Compile(variant)
	if err != nil {
		return d.variant(l)
	}
	p := page{title: say("pieces.title", "The pieces")}
	for _, kind := range compiled.Kinds {
		p.rows = append(p.rows, row{key: string(kind.Letter), label: say("pieces.name", "%s", kind.Name)})
	}
	if p.guide = guideTo(variant, cmp.Or(l.row, p.rows[0].key)[0], false); p.guide == nil {
		p.guide = guideTo(variant, p.rows[0].key[0], false)
	}
	return p
}

// guided returns the letter of the piece in hand or under the cursor, in a variant; else 0.
func (d *Device) guided() byte {
	if d.scene == nil || d.scene.Setup.GetVariant() == nil || !d.seesFocus() {
		return 0
	}
	return letterOn(d.scene.Table.GetBoard(), cmp.Or(d.focus.InHand, d.focus.Cursor))
}

// guideTo describes the piece with a letter of either case, or returns nil if there is none.
func guideTo(variant *stored.Variant, letter byte, flipped bool) *pb.Guide {
	compiled, err := games.Compile(variant)
	if err != nil {
		return nil
	}
	for _, kind := range compiled.Kinds {
		if black := letter != kind.Letter; !black || letter == kind.Letter+'a'-'A' {
			guide := &pb.Guide{Piece: &pb.PieceName{Letter: string(letter), Name: kind.Name}, About: kind.About, Rows: kind.Movement.Diagram()}
			if black != flipped {
				turnRound(guide.Rows)
			}
			return guide
		}
	}
	return nil
}

func turnRound(rows []string) {
	slices.Reverse(rows)
	for i, row := range rows {
		cells := []byte(row)
		slices.Reverse(cells)
		rows[i] = string(cells)
	}
}
