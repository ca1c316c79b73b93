package device

import (
	"slices"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// SetUploadCode takes the code that the upload screen offers, or none.
func (d *Device) SetUploadCode(code string) {
	d.uploadCode = code
	d.redraw()
}

func (d *Device) trainer(*layer) page {
	p := page{
		title: say("trainer.title", "Trainer"),
		body:  []*pb.Text{say("trainer.body", "Replay a game, guess its turns, and see what the expert would have played.")},
	}
	if review := d.profile.GetReview(); review != nil {
		p.rows = append(p.rows, entry("trainer.resume", "Resume the review", "Carry on where you left off", does(Watch{Game: review.GetGame()})))
	}
	p.rows = append(p.rows,
		entry("trainer.history", "Your games", "Review one that you played", d.opens(historyScreen, "")),
		entry("trainer.upload", "Import a game", "Send a file from a phone or computer", d.opens(uploadScreen, "")),
	)
	for _, game := range d.profile.GetImports() {
		if game.GetExpiresUnixMs() > d.now.UnixMilli() {
			p.rows = append(p.rows, row{
				key: game.GetId(), label: pairing(game.GetWhite(), game.GetBlack()), detail: say("trainer.imported", "Imported"),
				choose: d.opens(importScreen, game.GetId()),
			})
		}
	}
	return p
}

func (d *Device) upload(*layer) page {
	p := page{
		title: say("upload.title", "Import a game"),
		body:  []*pb.Text{say("upload.body", "Open this on the device that has the file.")},
		rows:  []row{{label: say("upload.done", "Done"), choose: d.closes}},
	}
	if d.uploadCode != "" {
		p.invitation = d.invite(d.uploadCode, "/import?code="+d.uploadCode)
	}
	return p
}

// followImports opens a game that has just arrived for the upload screen.
func (d *Device) followImports(before *stored.Profile) {
	if imports := d.profile.GetImports(); d.top().name == uploadScreen && len(imports) > 0 && importOf(before, imports[0].GetId()) == nil {
		d.closeTop()
		d.interrupt(importScreen, imports[0].GetId())
	}
}

func importOf(profile *stored.Profile, id string) *stored.Import {
	if at := slices.IndexFunc(profile.GetImports(), func(i *stored.Import) bool { return i.GetId() == id }); at >= 0 {
		return profile.GetImports()[at]
	}
	return nil
}

// imported's subject is the game's id.
func (d *Device) imported(l *layer) page {
	game, id := importOf(d.profile, l.subject), l.subject
	if game == nil {
		return page{title: say("import.gone", "That game has been deleted")}
	}
	remove := func() Effect {
		d.onSuccess = d.closeTop
		return DeleteImport{ID: id}
	}
	return page{
		title: pairing(game.GetWhite(), game.GetBlack()),
		body:  []*pb.Text{say("import.body", "An imported game is kept for 90 days.")},
		rows:  []row{d.reviewRow(id, 0), {label: say("import.delete", "Delete it"), choose: remove}},
	}
}

func (d *Device) reviewRow(game string, subject pb.Side) row {
	return row{label: say("review.open", "Review this game"), choose: does(Review{Game: game, Subject: subject})}
}

func pairing(white, black string) *pb.Text {
	return say("watch.game", "%s v %s", clip(white, pairedNameBytes), clip(black, pairedNameBytes))
}
