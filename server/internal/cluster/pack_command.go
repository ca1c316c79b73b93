package cluster

import (
	"time"

	"github.com/rollroom/rollroom/cursor"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/cluster/wire"
	"github.com/rollroom/rollroom/server/internal/room/stage"
)

func packCommand(c stage.Command) *wire.Command {
	return &wire.Command{
		Verb:       uint32(c.Verb),
		Player:     c.Player,
		Run:        c.Run,
		Seq:        c.Seq,
		Seen:       packRevision(c.Seen),
		LagNs:      int64(c.Lag),
		Direction:  uint32(c.Direction),
		Repeat:     c.Repeat,
		Option:     int64(c.Option),
		Text:       c.Text,
		Commitment: c.Commitment,
		Kind:       c.Kind,
		Focus:      packFocus(c.Focus),
		Occupant:   c.Occupant,
	}
}

func unpackCommand(w *wire.Command) stage.Command {
	return stage.Command{
		Verb:       stage.Verb(w.GetVerb()),
		Player:     w.GetPlayer(),
		Run:        w.GetRun(),
		Seq:        w.GetSeq(),
		Seen:       stage.RevisionOf(w.GetSeen()),
		Lag:        time.Duration(w.GetLagNs()),
		Direction:  cursor.Direction(w.GetDirection()),
		Repeat:     w.GetRepeat(),
		Option:     int(w.GetOption()),
		Text:       w.GetText(),
		Commitment: w.GetCommitment(),
		Kind:       w.GetKind(),
		Focus:      unpackFocus(w.GetFocus()),
		Occupant:   w.GetOccupant(),
	}
}

func packPresence(p stage.Presence) *wire.Presence {
	return &wire.Presence{
		Attentive: p.Attentive,
		AutoPlay:  p.AutoPlay,
		AutoRoll:  p.AutoRoll,
		TurnBoard: p.TurnBoard,
	}
}

func unpackPresence(w *wire.Presence) stage.Presence {
	return stage.Presence{
		Attentive: w.GetAttentive(),
		AutoPlay:  w.GetAutoPlay(),
		AutoRoll:  w.GetAutoRoll(),
		TurnBoard: w.GetTurnBoard(),
	}
}

func packFocus(f stage.Focus) *wire.Focus {
	return &wire.Focus{
		Count:  f.Count,
		Cursor: f.Cursor,
		InHand: f.InHand,
		Via:    f.Via,
		Option: int64(f.Option),
	}
}

func unpackFocus(w *wire.Focus) stage.Focus {
	return stage.Focus{
		Count:  w.GetCount(),
		Cursor: w.GetCursor(),
		InHand: w.GetInHand(),
		Via:    w.GetVia(),
		Option: int(w.GetOption()),
	}
}

func packRevision(r stage.Revision) *pb.Revision {
	return &pb.Revision{Position: r.Position, Epoch: r.Epoch, Focus: r.Focus}
}
