package ui

import (
	"hash/crc32"
	"sync/atomic"

	"github.com/skip2/go-qrcode"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// Invite returns a code with a link to a path on this server.
func (c *Context) Invite(code, path string) *pb.Invitation {
	return c.link(code, c.Site.BaseURL+path)
}

// LinkTo returns a link to anywhere, with no code.
func (c *Context) LinkTo(url string) *pb.Invitation { return c.link("", url) }

func (c *Context) link(code, url string) *pb.Invitation {
	if c.invitation.GetUrl() != url || c.invitation.GetCode() != code {
		c.invitation = &pb.Invitation{Code: code, Url: url, Qr: sharedQR(url)}
	}
	return c.invitation
}

// recentQRs remembers a few codes, as all of a tournament's entrants are shown the same one.
var recentQRs [64]atomic.Pointer[pb.Invitation]

// sharedQR is qrBitmap, but nobody may change the result.
func sharedQR(url string) *pb.Bitmap {
	slot := &recentQRs[crc32.ChecksumIEEE([]byte(url))%uint32(len(recentQRs))]
	recent := slot.Load()
	if recent.GetUrl() != url {
		recent = &pb.Invitation{Url: url, Qr: qrBitmap(url)}
		slot.Store(recent)
	}
	return recent.GetQr()
}

// qrBitmap returns nil for a text too long to encode.
func qrBitmap(text string) *pb.Bitmap {
	qr, err := qrcode.New(text, qrcode.Low)
	if err != nil {
		return nil
	}
	qr.DisableBorder = true
	rows := qr.Bitmap()
	size := len(rows)
	bitmap := &pb.Bitmap{Size: uint32(size), Bits: make([]byte, (size*size+7)/8)}
	for y, cells := range rows {
		for x, dark := range cells {
			if at := y*size + x; dark {
				bitmap.Bits[at/8] |= 0x80 >> (at % 8)
			}
		}
	}
	return bitmap
}
