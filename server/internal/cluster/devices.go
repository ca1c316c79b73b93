package cluster

import (
	"cmp"
	"context"
	"errors"
	"time"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/cluster/wire"
	"github.com/rollroom/rollroom/server/internal/gateway"
	"github.com/rollroom/rollroom/server/internal/store"
)

const (
	briefPatience  = 300 * time.Millisecond
	whereRetention = 30 * 24 * time.Hour
)

// Sessions are the devices that are connected to this node.
type Sessions interface {
	// Yield closes a device's socket, as the device is connecting elsewhere. With
	// onlyIfFree it leaves a socket of another run open, and reports false.
	Yield(device string, run uint32, onlyIfFree bool) bool
	// Nudge has a device find out what has changed for its player.
	Nudge(device string)
	// OpenPhone adds a phone to a device.
	OpenPhone(ctx context.Context, device string, hello *pb.Hello, peer gateway.Peer) (gateway.Session, error)
}

// whereKey holds the node that a device last connected to.
func whereKey(device string) string { return "where/" + device }

// otherNode returns the other living node that a device last connected to, or zero.
func (c *Cluster) otherNode(ctx context.Context, device string) (node store.Node, where []byte, _ error) {
	if c.exchange == nil {
		return 0, nil, nil
	}
	where, err := c.config.Store.Get(ctx, whereKey(device))
	if errors.Is(err, store.ErrNotFound) {
		return 0, nil, nil
	} else if err != nil {
		return 0, nil, err
	}
	if node, _ = store.ParseNode(string(where)); node == c.config.Members.Self() {
		return 0, where, nil
	}
	if alive, err := c.config.Members.Alive(ctx, node); !alive {
		return 0, where, err
	}
	return node, where, nil
}

// TakeOver records that a device is connecting here, and has any other node
// yield it. It reports false if that node would not.
func (c *Cluster) TakeOver(ctx context.Context, device string, run uint32, onlyIfFree bool) (bool, error) {
	here := []byte(c.config.Members.Self().String())
	for c.exchange != nil {
		node, where, err := c.otherNode(ctx, device)
		if err != nil || store.Same(where, here) {
			return true, err
		}
		if node != 0 {
			if answer, err := c.askBriefly(ctx, node, yield(device, run, onlyIfFree)); err == nil && answer.GetInUse() {
				return false, nil
			}
		}
		err = c.config.Store.Swap(ctx, whereKey(device), where, here, whereRetention)
		if errors.Is(err, store.ErrConflict) {
			continue
		}
		if node != 0 && run != 0 {
			// If this greeting is a late one, its client may have gone back to that node
			// before the swap. No nudge would reach it there, so it must connect once more.
			c.call(node).line.Send(yield(device, run, true))
		}
		return true, err
	}
	return true, nil
}

// RestoreWhereabouts records that a connected device is here, unless it has a socket
// on another node too. It fails if that node does not say.
func (c *Cluster) RestoreWhereabouts(ctx context.Context, device string) error {
	here := []byte(c.config.Members.Self().String())
	for c.exchange != nil {
		node, where, err := c.otherNode(ctx, device)
		if err != nil || store.Same(where, here) {
			return err
		}
		if node != 0 {
			if answer, err := c.askBriefly(ctx, node, yield(device, 0, true)); err != nil || answer.GetInUse() {
				return err
			}
		}
		if err := c.config.Store.Swap(ctx, whereKey(device), where, here, whereRetention); !errors.Is(err, store.ErrConflict) {
			return err
		}
	}
	return nil
}

func yield(device string, run uint32, onlyIfFree bool) *wire.Message {
	return &wire.Message{Kind: &wire.Message_YieldDevice{YieldDevice: &wire.YieldDevice{Device: device, Run: run, OnlyIfFree: onlyIfFree}}}
}

// askBriefly is for a request whose answer can be done without.
func (c *Cluster) askBriefly(ctx context.Context, node store.Node, request *wire.Message) (*wire.Reply, error) {
	ctx, cancel := context.WithTimeout(ctx, briefPatience)
	defer cancel()
	return c.call(node).ask(ctx, request)
}

// Nudge has a device read its player's news, wherever it is connected. If the
// message is lost, the device reads them when it next connects or saves.
func (c *Cluster) Nudge(ctx context.Context, device string) {
	c.config.Sessions.Nudge(device)
	if node, _, _ := c.otherNode(ctx, device); node != 0 {
		c.call(node).line.Send(&wire.Message{Kind: &wire.Message_NudgeDevice{NudgeDevice: &wire.NudgeDevice{Device: device}}})
	}
}

// OpenPhone adds a phone to a device, wherever that is connected. The store may
// have lost the device's node, so if the device is not there every other node is asked.
func (c *Cluster) OpenPhone(ctx context.Context, device string, hello *pb.Hello, peer gateway.Peer) (gateway.Session, error) {
	open := func(node store.Node) (gateway.Session, error) {
		if node == c.config.Members.Self() {
			return c.config.Sessions.OpenPhone(ctx, device, hello, peer)
		}
		return c.call(node).openTunnel(device, hello, peer)
	}
	likely, _, err := c.otherNode(ctx, device)
	if err != nil {
		return nil, err
	}
	likely = cmp.Or(likely, c.config.Members.Self())
	phone, err := open(likely)
	for _, node := range c.config.Members.Living() {
		if closing, ok := errors.AsType[*gateway.Closing](err); ok && closing.Code == pb.CloseCode_CLOSE_CODE_DEVICE_AWAY && node != likely {
			phone, err = open(node)
		}
	}
	return phone, err
}
