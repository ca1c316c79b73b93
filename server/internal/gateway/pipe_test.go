package gateway

import (
	"context"
	"net"
	"net/http"
	"testing"
	"testing/synctest"
)

// pipes is a network inside a synctest bubble. It buffers nothing, so a peer
// that stops reading stalls the very next write.
type pipes struct {
	accepted chan net.Conn
	closed   chan struct{}
}

func (p *pipes) Accept() (net.Conn, error) {
	select {
	case conn := <-p.accepted:
		return conn, nil
	case <-p.closed:
		return nil, net.ErrClosed
	}
}

func (p *pipes) Close() error   { close(p.closed); return nil }
func (p *pipes) Addr() net.Addr { return &net.UnixAddr{Name: "pipes"} }

func (p *pipes) dial(context.Context, string, string) (net.Conn, error) {
	near, far := net.Pipe()
	p.accepted <- comingFrom("10.0.0.1", far)
	return near, nil
}

// namedPipe is a pipe with a peer's address.
type namedPipe struct {
	net.Conn
	peer net.Addr
}

func (p namedPipe) RemoteAddr() net.Addr { return p.peer }

func comingFrom(ip string, conn net.Conn) net.Conn {
	return namedPipe{conn, &net.TCPAddr{IP: net.ParseIP(ip), Port: 5}}
}

// onFakeClock runs a test against a gateway on pipes.
func onFakeClock(t *testing.T, options Options, test func(*testing.T, *rig)) {
	synctest.Test(t, func(t *testing.T) {
		network := &pipes{accepted: make(chan net.Conn), closed: make(chan struct{})}
		r := serveOn(t, network, options)
		r.http = &http.Client{Transport: &http.Transport{DialContext: network.dial}}
		test(t, r)
	})
}

// tapNextDial hands over the connection under the next socket, on the fake clock.
func (r *rig) tapNextDial() <-chan net.Conn {
	tapped, transport := make(chan net.Conn, 1), r.http.Transport.(*http.Transport)
	dial := transport.DialContext
	transport.DialContext = func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := dial(ctx, network, address)
		tapped <- conn
		return conn, err
	}
	return tapped
}
