package server

import (
	"fmt"
	"net/url"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rollroom/rollroom/server/internal/support/build"
	"github.com/rollroom/rollroom/server/internal/ui"
)

// These keep the About screen legible on a TV.
const (
	maxLineBytes    = 60
	maxPrivacyBytes = 120
)

// Operator is who runs a server, as the About screen shows it. Each field may be
// empty. The name and the contact hold up to 60 bytes, and the link 120.
type Operator struct {
	Name string
	// Contact is how players reach the operator, such as an email address.
	Contact string
	// PrivacyURL leads to the privacy policy. It is shown as a QR code too.
	PrivacyURL string
}

func (o Operator) check() error {
	for _, line := range []string{o.Name, o.Contact} {
		if len(line) > maxLineBytes || !utf8.ValidString(line) || strings.ContainsFunc(line, unicode.IsControl) {
			return fmt.Errorf("the operator's name and contact are each one line of up to %d bytes, and %q is not", maxLineBytes, line)
		}
	}
	if len(o.PrivacyURL) > maxPrivacyBytes || !utf8.ValidString(o.PrivacyURL) {
		return fmt.Errorf("the privacy link must be text of up to %d bytes", maxPrivacyBytes)
	}
	if link, err := url.Parse(o.PrivacyURL); o.PrivacyURL != "" && (err != nil || link.Host == "" || link.Scheme != "https" && link.Scheme != "http") {
		return fmt.Errorf("the privacy link %q is not an address such as https://example.com/privacy", o.PrivacyURL)
	}
	return nil
}

func (o Operator) about() ui.About {
	return ui.About{Version: build.Version(), Operator: o.Name, Contact: o.Contact, PrivacyURL: o.PrivacyURL}
}
