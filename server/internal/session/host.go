// Package session joins a socket to a device. It numbers and answers inputs,
// carries out the device's effects, and turns its changes into frames.
//
// A session lasts as long as its socket. What it holds is either stored or
// comes back in the client's next greeting, so every reconnection is the same
// recovery, whether or not the server has restarted in between.
package session

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"go.uber.org/zap"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/account"
	"github.com/rollroom/rollroom/server/internal/cluster"
	"github.com/rollroom/rollroom/server/internal/gateway"
	"github.com/rollroom/rollroom/server/internal/lobby"
	"github.com/rollroom/rollroom/server/internal/lobby/seeks"
	"github.com/rollroom/rollroom/server/internal/lobby/tournament"
	"github.com/rollroom/rollroom/server/internal/moderation"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/player/friends"
	"github.com/rollroom/rollroom/server/internal/records/coaching"
	"github.com/rollroom/rollroom/server/internal/records/imports"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/support/limit"
	"github.com/rollroom/rollroom/server/internal/support/metrics"
	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/device"
)

var (
	errInUse     = &gateway.Closing{Code: pb.CloseCode_CLOSE_CODE_TOKEN_IN_USE, Reason: "this device is connected elsewhere"}
	errTakenOver = &gateway.Closing{Code: pb.CloseCode_CLOSE_CODE_TAKEN_OVER, Reason: "this device is now connected elsewhere"}
	errReplaced  = &gateway.Closing{Code: pb.CloseCode_CLOSE_CODE_RESTARTING, Reason: "this client has greeted on another socket"}
)

// Options configure a Host. A nil limit allows everything.
type Options struct {
	Log     *zap.Logger
	Metrics *metrics.Set
	// BaseURL returns the start of links, given how a client reached the server.
	BaseURL         func(reachedAt string) string
	InputsPerSecond int
	// Site is what screens are told, less its BaseURL.
	Site ui.Site

	Identities *limit.Keyed // new tokens, by address
	Guesses    *limit.Keyed // wrong codes, by address
	Games      *limit.Keyed // games created, by device

	AddressGames *limit.Keyed // games created, by address
}

// Services are the parts of a node that carry out what devices ask for.
type Services struct {
	Tournaments *tournament.Service
	Cluster     *cluster.Cluster
	Lobby       *lobby.Lobby
	Queue       *seeks.Queue
	Reports     *moderation.Inbox
	Players     *player.Book
	Friends     *friends.Lists
	Devices     *player.Devices
	Imports     *imports.Library
	Coach       *coaching.Coach

	Accounts account.Services
}

// Host opens sessions, one at a time for each device.
type Host struct {
	Services
	Options
	approaches approaches
	announcer  announcer
	headcount  lastHeadcount
	lastSite   atomic.Pointer[ui.Site]

	mu       sync.Mutex
	sessions map[string]*Session // by device
}

// NewHost returns the gateway's host.
func NewHost(services Services, options Options) *Host {
	h := &Host{Services: services, Options: options, approaches: newApproaches(), sessions: map[string]*Session{}}
	h.announcer.audience = h.everySession
	return h
}

// Open greets a client, and takes the device over from any other socket.
func (h *Host) Open(ctx context.Context, hello *pb.Hello, peer gateway.Peer) (gateway.Session, error) {
	if hello.GetPairing() != "" {
		return h.greetPhone(ctx, hello, peer)
	}
	welcome := h.welcome()
	who, err := h.identify(ctx, hello, peer, welcome)
	if err != nil {
		return nil, err
	}
	if free, err := h.Cluster.TakeOver(ctx, who.Device, hello.GetRun(), hello.GetOnlyIfFree()); err != nil {
		return nil, err
	} else if !free {
		return nil, errInUse
	}
	viewer := ui.Viewer{Player: who.Player, Profile: who.Profile, Phones: who.Phones, Device: who.Device, Others: who.Others}
	welcome.Player = who.Player
	d := device.New(viewer, h.siteFor(peer), time.Now())
	d.SetLocale(d.Own(), hello.GetLocale())
	s := newSession(h, peer, who.Device, hello.GetRun(), d, welcome)
	defer s.release()

	earlier, err := h.register(s, hello.GetOnlyIfFree())
	if err != nil {
		return nil, err
	}
	h.announcer.tell(s)
	if earlier != nil {
		// It stops at once but leaves its room last, so the seat is never empty.
		earlier.retire()
		defer earlier.giveWayTo(s.run)
	}
	if !who.newcomer {
		// An earlier socket or a game's end may have changed it before this session could be told.
		err = s.reloadProfile(ctx)
	}
	if err == nil {
		err = greeting{s, hello.GetResume()}.start(ctx, who)
	}
	if err != nil {
		s.shut()
		return nil, err
	}
	if who.mayCarry {
		go s.background(guests{s}.offer)
	}
	client := hello.GetClient()
	h.Log.Debug("connected", zap.String("device", who.Device), zap.String("client", client[:min(len(client), 64)]))
	return s.own, nil
}

// siteFor shares one Site among devices, as most reach the server by the same address.
func (h *Host) siteFor(peer gateway.Peer) *ui.Site {
	site, baseURL := h.lastSite.Load(), h.BaseURL(peer.BaseURL())
	if site == nil || site.BaseURL != baseURL {
		site = new(h.Site)
		site.BaseURL = baseURL
		h.lastSite.Store(site)
	}
	return site
}

func (h *Host) welcome() *pb.Welcome { return &pb.Welcome{InputsPerSecond: uint32(h.InputsPerSecond)} }

// arrival is who has greeted.
type arrival struct {
	player.Identity
	newcomer  bool // the device or the player was made for this greeting
	forgotten bool // in place of one that the client knew
	mayCarry  bool // an account has yet to be offered the games of the device's own players
}

// identify finds the token's device, or makes one and puts its token in the welcome.
func (h *Host) identify(ctx context.Context, hello *pb.Hello, peer gateway.Peer, welcome *pb.Welcome) (arrival, error) {
	if hello.GetCredential() != "" {
		return signIn{h, hello, peer}.identify(ctx, welcome)
	}
	token := hello.GetToken()
	if token != "" {
		if who, err := h.Devices.Visit(ctx, player.DeviceID(token)); !errors.Is(err, store.ErrNotFound) {
			return arrival{Identity: who}, err
		}
	}
	who, err := h.newDevice(ctx, peer, welcome)
	return arrival{Identity: who, newcomer: true, forgotten: token != ""}, err
}

func (h *Host) newDevice(ctx context.Context, peer gateway.Peer, welcome *pb.Welcome) (who player.Identity, err error) {
	if !h.Identities.Allow(peer.Address()) {
		return who, &gateway.Closing{Code: pb.CloseCode_CLOSE_CODE_OVER_LIMIT, Reason: "too many new devices from this address"}
	}
	welcome.Token, who, err = h.Devices.Register(ctx)
	return who, err
}

func (h *Host) register(s *Session, onlyIfFree bool) (earlier *Session, _ error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	earlier = h.sessions[s.id]
	if earlier != nil && !earlier.yieldsTo(s.run, onlyIfFree) {
		return nil, errInUse
	}
	h.sessions[s.id] = s
	return earlier, nil
}

func (s *Session) yieldsTo(run uint32, onlyIfFree bool) bool {
	return !onlyIfFree || s.isOf(run)
}

func (s *Session) isOf(run uint32) bool { return run != 0 && run == s.run }

// giveWayTo closes the socket. A greeting of its own run may be one that a
// stalled node has only now got round to, so that client must not stop for good.
func (s *Session) giveWayTo(run uint32) {
	if s.isOf(run) {
		s.own.close(errReplaced)
	} else {
		s.own.close(errTakenOver)
	}
}

// Yield gives a device up to a socket on another node.
func (h *Host) Yield(id string, run uint32, onlyIfFree bool) bool {
	s := h.session(id)
	if s == nil {
		return true
	}
	if !s.yieldsTo(run, onlyIfFree) {
		return false
	}
	s.retire()
	s.giveWayTo(run)
	return true
}

func (h *Host) unregister(s *Session) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.sessions[s.id] == s {
		delete(h.sessions, s.id)
	}
}

func (h *Host) session(id string) *Session {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.sessions[id]
}

func (h *Host) everySession() []*Session {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Collect(maps.Values(h.sessions))
}

// Nudge has the device's session, if it is here, read its profile again and refresh its feeds.
func (h *Host) Nudge(id string) {
	if s := h.session(id); s != nil {
		go s.background(s.catchUp)
	}
}
