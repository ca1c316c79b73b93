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

// maxOperatorBytes keeps the About screen within a frame.
const maxOperatorBytes = 120

// Operator is who runs a server, as the About screen shows it. Each field may be
// empty, and holds up to 120 bytes.
type Operator struct {
	Name string
	// Contact is how players reach the operator, such as an email address.
	Contact string
	// PrivacyURL leads to the privacy policy. It is shown as a QR code too.
	PrivacyURL string
}

func (o Operator) check() error {
	for _, field := range []string{o.Name, o.Contact, o.PrivacyURL} {
		if len(field) > maxOperatorBytes || !utf8.ValidString(field) || strings.ContainsFunc(field, unicode.IsControl) {
			return fmt.Errorf("the operator's name, contact and privacy link are each one line of up to %d bytes, and %q is not", maxOperatorBytes, field)
		}
	}
	if link, err := url.Parse(o.PrivacyURL); o.PrivacyURL != "" && (err != nil || link.Host == "" || link.Scheme != "https" && link.Scheme != "http") {
		return fmt.Errorf("the privacy link %q is not an address such as https://example.com/privacy", o.PrivacyURL)
	}
	return nil
}

func (o Operator) about() ui.About {
	return ui.About{Version: build.Version(), Operator: o.Name, Contact: o.Contact, PrivacyURL: o.PrivacyURL}
}
