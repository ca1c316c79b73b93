package server

import (
	"crypto/tls"
	"fmt"
	"net"

	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/gateway"
)

// listeners are a server's ports. Either may be nil.
type listeners struct{ players, admin net.Listener }

// openForPlayers returns the scheme that players must use.
func (l *listeners) openForPlayers(config Config, log *zap.Logger) (scheme string, err error) {
	if l.players, err = net.Listen("tcp", config.Listen); err != nil {
		return "", err
	}
	if config.TLSCertFile == "" && config.TLSKeyFile == "" {
		return "http", nil
	}
	certificate, err := loadCertificate(config.TLSCertFile, config.TLSKeyFile, log)
	if err != nil {
		return "", fmt.Errorf("cannot use the TLS certificate: %w", err)
	}
	l.players = gateway.ListenTLS(l.players, &tls.Config{GetCertificate: certificate.get})
	return "https", nil
}

// openForAdmin does nothing for an empty address.
func (l *listeners) openForAdmin(address string) (err error) {
	if address != "" {
		l.admin, err = net.Listen("tcp", address)
	}
	return err
}

// close is for listeners that were never served.
func (l *listeners) close() {
	for _, listener := range []net.Listener{l.players, l.admin} {
		if listener != nil {
			listener.Close()
		}
	}
}
