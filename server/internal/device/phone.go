package device

import (
	"slices"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// SetPairing takes the secret that the phone screen offers, or none.
func (d *Device) SetPairing(secret string) {
	d.pairing = secret
	d.redraw()
}

// Paired says that a phone has used the secret on offer.
func (d *Device) Paired() {
	if d.top().name == phoneScreen {
		d.closeTop()
		if d.has(boardScreen) {
			d.playsOn()
		}
	}
	d.Notify(say("notice.paired", "Your phone is now a remote"))
}

func (d *Device) phone(*layer) page {
	p := page{
		title: say("phone.title", "Use a phone as a remote"),
		body:  []*pb.Text{say("phone.body", "Scan this with the phone's camera. It works once.")},
		rows:  []row{{label: say("phone.done", "Done"), choose: d.closes}},
	}
	if d.pairing != "" {
		p.invitation = d.invite("", "/?pair="+d.pairing)
	}
	if slices.ContainsFunc(d.profile.GetPhones(), func(p *stored.Phone) bool { return p.GetExpiresUnixMs() > d.now.UnixMilli() }) {
		p.rows = append(p.rows, row{
			label:  say("phone.revoke", "Disconnect all phones"),
			choose: does(Save{func(p *stored.Profile) { p.Phones = nil }}),
		})
	}
	return p
}
