package release1

import (
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/cluster/wire"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
)

type packet struct {
	From     store.Node `cbor:"1,keyasint"`
	Line     uint64     `cbor:"2,keyasint"`
	Number   uint64     `cbor:"3,keyasint"`
	Opens    bool       `cbor:"4,keyasint,omitempty"`
	Ends     bool       `cbor:"5,keyasint,omitempty"`
	Messages []message  `cbor:"6,keyasint,omitempty"`
}

// The verbs of a message. Release 1 refuses a request with any other, such as 0.
const (
	visitRoom      = 1
	doCommand      = 2
	attendRoom     = 3
	askLastInput   = 4
	leaveRoom      = 5
	listGames      = 6
	yieldDevice    = 7
	profileChanged = 8
	openPhone      = 9
	phoneInput     = 10
	reply          = 32
	showRoom       = 33
	evictMirror    = 34
	phoneFrame     = 35
	closePhone     = 64
)

type message struct {
	Verb       uint8        `cbor:"1,keyasint"`
	Call       uint64       `cbor:"2,keyasint,omitempty"`
	Link       uint64       `cbor:"3,keyasint,omitempty"`
	Mirror     uint64       `cbor:"4,keyasint,omitempty"`
	Room       string       `cbor:"5,keyasint,omitempty"`
	Device     string       `cbor:"6,keyasint,omitempty"`
	Presence   presence     `cbor:"7,keyasint,omitzero"`
	Command    *command     `cbor:"8,keyasint,omitempty"`
	Run        uint32       `cbor:"9,keyasint,omitempty"`
	Seq        uint32       `cbor:"10,keyasint,omitempty"`
	OnlyIfFree bool         `cbor:"11,keyasint,omitempty"`
	InUse      bool         `cbor:"12,keyasint,omitempty"`
	Games      []summary    `cbor:"13,keyasint,omitempty"`
	Scene      *scene       `cbor:"14,keyasint,omitempty"`
	SceneAge   int64        `cbor:"15,keyasint,omitempty"`
	Focus      focus        `cbor:"16,keyasint,omitzero"`
	Refusal    *pb.Refusal  `cbor:"17,keyasint,omitempty"`
	Gone       bool         `cbor:"18,keyasint,omitempty"`
	Frame      []byte       `cbor:"19,keyasint,omitempty"`
	Reason     pb.Reason    `cbor:"20,keyasint,omitempty"`
	Code       pb.CloseCode `cbor:"21,keyasint,omitempty"`
	Text       string       `cbor:"22,keyasint,omitempty"`
}

func oldMessage(w *wire.Message) (m message) {
	switch kind := w.GetKind().(type) {
	case *wire.Message_Visit:
		v := kind.Visit
		m = message{Verb: visitRoom, Room: v.GetRoom(), Device: v.GetViewer(), Presence: oldPresence(v.GetPresence()), Mirror: v.GetMirror()}
	case *wire.Message_Command:
		m = message{Verb: doCommand, Command: oldCommand(kind.Command)}
	case *wire.Message_Attend:
		m = message{Verb: attendRoom, Presence: oldPresence(kind.Attend)}
	case *wire.Message_AskLastInput:
		m = message{Verb: askLastInput, Run: kind.AskLastInput.GetRun()}
	case *wire.Message_Leave:
		m = message{Verb: leaveRoom}
	case *wire.Message_ListGames:
		m = message{Verb: listGames}
	case *wire.Message_YieldDevice:
		y := kind.YieldDevice
		m = message{Verb: yieldDevice, Device: y.GetDevice(), Run: y.GetRun(), OnlyIfFree: y.GetOnlyIfFree()}
	case *wire.Message_NudgeDevice:
		m = message{Verb: profileChanged, Device: kind.NudgeDevice.GetDevice()}
	case *wire.Message_OpenPhone:
		m = message{Verb: openPhone, Device: kind.OpenPhone.GetDevice(), Frame: kind.OpenPhone.GetHello()}
	case *wire.Message_PhoneInput:
		m = message{Verb: phoneInput, Frame: kind.PhoneInput.GetInput(), Reason: kind.PhoneInput.GetRefused()}
	case *wire.Message_Reply:
		r := kind.Reply
		m = message{
			Verb: reply, Refusal: r.GetRefusal(), Gone: r.GetGone(), Seq: r.GetLastInput(), Games: wire.Each(r.GetGames(), oldSummary),
			InUse: r.GetInUse(), Code: r.GetTurnedAway().GetCode(), Text: r.GetTurnedAway().GetReason(),
		}
	case *wire.Message_Show:
		s := kind.Show
		m = message{Verb: showRoom, Mirror: s.GetMirror(), Focus: oldFocus(s.GetFocus()), Scene: oldScene(s.GetScene()), SceneAge: s.GetScene().GetAgeNs()}
	case *wire.Message_Evict:
		m = message{Verb: evictMirror, Mirror: kind.Evict.GetMirror()}
	case *wire.Message_PhoneFrame:
		m = message{Verb: phoneFrame, Frame: kind.PhoneFrame.GetFrame()}
	case *wire.Message_ClosePhone:
		m = message{Verb: closePhone, Code: kind.ClosePhone.GetCode(), Text: kind.ClosePhone.GetReason()}
	}
	m.Call, m.Link = w.GetCall(), w.GetLink()
	return m
}

func (m message) current() *wire.Message {
	w := &wire.Message{Call: m.Call, Link: m.Link}
	switch m.Verb {
	case visitRoom:
		w.Kind = &wire.Message_Visit{Visit: &wire.Visit{Room: m.Room, Viewer: m.Device, Presence: m.Presence.current(), Mirror: m.Mirror}}
	case doCommand:
		w.Kind = &wire.Message_Command{Command: m.Command.current()}
	case attendRoom:
		w.Kind = &wire.Message_Attend{Attend: m.Presence.current()}
	case askLastInput:
		w.Kind = &wire.Message_AskLastInput{AskLastInput: &wire.AskLastInput{Run: m.Run}}
	case leaveRoom:
		w.Kind = &wire.Message_Leave{Leave: &wire.Leave{}}
	case listGames:
		w.Kind = &wire.Message_ListGames{ListGames: &wire.ListGames{}}
	case yieldDevice:
		w.Kind = &wire.Message_YieldDevice{YieldDevice: &wire.YieldDevice{Device: m.Device, Run: m.Run, OnlyIfFree: m.OnlyIfFree}}
	case profileChanged:
		w.Kind = &wire.Message_NudgeDevice{NudgeDevice: &wire.NudgeDevice{Device: m.Device}}
	case openPhone:
		w.Kind = &wire.Message_OpenPhone{OpenPhone: &wire.OpenPhone{Device: m.Device, Hello: m.Frame}}
	case phoneInput:
		w.Kind = &wire.Message_PhoneInput{PhoneInput: &wire.PhoneInput{Input: m.Frame, Refused: m.Reason}}
	case reply:
		r := &wire.Reply{Refusal: m.Refusal, Gone: m.Gone, LastInput: m.Seq, Games: wire.Each(m.Games, summary.current), InUse: m.InUse}
		if m.Code != 0 {
			r.TurnedAway = &wire.ClosePhone{Code: m.Code, Reason: m.Text}
		}
		w.Kind = &wire.Message_Reply{Reply: r}
	case showRoom:
		w.Kind = &wire.Message_Show{Show: &wire.Show{Mirror: m.Mirror, Focus: m.Focus.current(), Scene: m.Scene.current(m.SceneAge)}}
	case evictMirror:
		w.Kind = &wire.Message_Evict{Evict: &wire.Evict{Mirror: m.Mirror}}
	case phoneFrame:
		w.Kind = &wire.Message_PhoneFrame{PhoneFrame: &wire.PhoneFrame{Frame: m.Frame}}
	case closePhone:
		w.Kind = &wire.Message_ClosePhone{ClosePhone: &wire.ClosePhone{Code: m.Code, Reason: m.Text}}
	}
	return w
}

type command struct {
	Verb       uint32
	Device     string
	Run        uint32
	Seq        uint32
	Seen       revision
	Lag        int64
	Direction  uint32
	Repeat     bool
	Option     int64
	Text       string
	Commitment string
	Kind       pb.OfferKind
	Focus      focus
	Occupant   *stored.Occupant
}

func oldCommand(w *wire.Command) *command {
	if w == nil {
		return nil
	}
	return &command{
		Verb: w.GetVerb(), Device: w.GetPlayer(), Run: w.GetRun(), Seq: w.GetSeq(), Seen: oldRevision(w.GetSeen()), Lag: w.GetLagNs(),
		Direction: w.GetDirection(), Repeat: w.GetRepeat(), Option: w.GetOption(), Text: w.GetText(), Commitment: w.GetCommitment(),
		Kind: w.GetKind(), Focus: oldFocus(w.GetFocus()), Occupant: w.GetOccupant(),
	}
}

func (c *command) current() *wire.Command {
	if c == nil {
		return nil
	}
	return &wire.Command{
		Verb: c.Verb, Player: c.Device, Run: c.Run, Seq: c.Seq, Seen: c.Seen.current(), LagNs: c.Lag, Direction: c.Direction,
		Repeat: c.Repeat, Option: c.Option, Text: c.Text, Commitment: c.Commitment, Kind: c.Kind, Focus: c.Focus.current(),
		Occupant: c.Occupant,
	}
}

type presence struct {
	Attentive bool
	AutoPlay  bool
	AutoRoll  bool
	TurnBoard bool
}

func oldPresence(w *wire.Presence) presence {
	return presence{
		Attentive: w.GetAttentive(), AutoPlay: w.GetAutoPlay(), AutoRoll: w.GetAutoRoll(), TurnBoard: w.GetTurnBoard(),
	}
}

func (p presence) current() *wire.Presence {
	return &wire.Presence{Attentive: p.Attentive, AutoPlay: p.AutoPlay, AutoRoll: p.AutoRoll, TurnBoard: p.TurnBoard}
}
