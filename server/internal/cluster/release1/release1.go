// Package release1 speaks the CBOR of release 1 to the nodes that still run it.
//
// Its types are frozen copies of that release's, whose fields are known by name
// or by number. Once no cluster has to be upgraded from release 1, delete the
// package and give the exchange a plain wire.Codec.
package release1

import (
	"errors"
	"time"

	"github.com/fxamacker/cbor/v2"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/cluster/peer"
	"github.com/rollroom/rollroom/server/internal/cluster/wire"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
)

// These options are valid, so there is no error.
var (
	encoding, _ = cbor.EncOptions{Time: cbor.TimeRFC3339Nano}.EncMode()
	decoding, _ = cbor.DecOptions{UTF8: cbor.UTF8DecodeInvalid}.DecMode()
)

// Codec uses CBOR with nodes of release 1, and Current with all others.
type Codec struct{ Current peer.Codec[*wire.Message] }

// Runs reports whether a node runs release 1, which gives its nodes odd numbers. Later releases take even ones.
func Runs(node store.Node) bool { return node%2 == 1 }

// isCBOR looks for the head of a CBOR map. As a protobuf tag that would be a
// field numbered from 20, and a wire.Packet starts with its sender, field 1.
func isCBOR(encoded []byte) bool { return len(encoded) > 0 && encoded[0]>>5 == 5 }

// Encode implements peer.Codec. It drops what release 1 has no field for.
func (c Codec) Encode(to store.Node, p peer.Packet[*wire.Message]) ([]byte, error) {
	if !Runs(to) {
		return c.Current.Encode(to, p)
	}
	return encoding.Marshal(packet{p.From, p.Line, p.Number, p.Opens, p.Ends, wire.Each(p.Messages, oldMessage)})
}

// Decode implements peer.Codec.
func (c Codec) Decode(encoded []byte) (peer.Packet[*wire.Message], error) {
	if !isCBOR(encoded) {
		return c.Current.Decode(encoded)
	}
	var p packet
	err := decoding.Unmarshal(encoded, &p)
	decoded := peer.Packet[*wire.Message]{
		From: p.From, Line: p.Line, Number: p.Number, Opens: p.Opens, Ends: p.Ends, Messages: wire.Each(p.Messages, message.current),
	}
	for _, m := range decoded.Messages {
		if scene := m.GetShow().GetScene(); scene != nil {
			err = errors.Join(err, liftOutlook(scene))
		}
	}
	return decoded, err
}

// Head implements peer.Codec.
func (c Codec) Head(encoded []byte) (peer.Packet[*wire.Message], error) {
	if !isCBOR(encoded) {
		return c.Current.Head(encoded)
	}
	var head struct {
		From  store.Node `cbor:"1,keyasint"`
		Line  uint64     `cbor:"2,keyasint"`
		Opens bool       `cbor:"4,keyasint"`
	}
	err := decoding.Unmarshal(encoded, &head)
	return peer.Packet[*wire.Message]{From: head.From, Line: head.Line, Opens: head.Opens}, err
}

// liftOutlook takes the chances out of a scene's table, where release 1 shows them to the players too.
func liftOutlook(scene *wire.Scene) (err error) {
	view := &pb.View{}
	if err := proto.Unmarshal(scene.GetView(), view); err != nil {
		return err
	}
	table := view.GetTable()
	if table == nil || table.WhiteChance == nil {
		return nil
	}
	scene.Outlook = &wire.Outlook{
		WhiteChance: table.GetWhiteChance(), WhiteDanger: table.GetWhite().GetKingDanger(), BlackDanger: table.GetBlack().GetKingDanger(),
	}
	table.WhiteChance = nil
	for _, player := range []*pb.Player{table.GetWhite(), table.GetBlack()} {
		if player != nil {
			player.KingDanger = 0
		}
	}
	scene.View, err = proto.Marshal(view)
	return err
}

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

type focus struct {
	Count  uint32
	Cursor string
	InHand string
	Via    string
	Option int64
}

func oldFocus(w *wire.Focus) focus {
	return focus{
		Count: w.GetCount(), Cursor: w.GetCursor(), InHand: w.GetInHand(), Via: w.GetVia(), Option: w.GetOption(),
	}
}

func (f focus) current() *wire.Focus {
	return &wire.Focus{Count: f.Count, Cursor: f.Cursor, InHand: f.InHand, Via: f.Via, Option: f.Option}
}

type revision struct {
	Position uint32
	Epoch    uint32
	Focus    uint32
}

func oldRevision(w *pb.Revision) revision {
	return revision{Position: w.GetPosition(), Epoch: w.GetEpoch(), Focus: w.GetFocus()}
}

func (r revision) current() *pb.Revision {
	return &pb.Revision{Position: r.Position, Epoch: r.Epoch, Focus: r.Focus}
}

type stamp struct {
	revision
	MeaningAt uint32
	LoadedAt  uint32
	AutoAt    uint32
	Context   uint32
}

func oldStamp(w *wire.Stamp) stamp {
	return stamp{
		revision: oldRevision(w.GetRevision()), MeaningAt: w.GetMeaningAt(), LoadedAt: w.GetLoadedAt(), AutoAt: w.GetAutoAt(),
		Context: w.GetContext(),
	}
}

func (s stamp) current() *wire.Stamp {
	return &wire.Stamp{
		Revision: s.revision.current(), MeaningAt: s.MeaningAt, LoadedAt: s.LoadedAt, AutoAt: s.AutoAt, Context: s.Context,
	}
}

type summary struct {
	Setup    *stored.Setup
	White    *stored.Occupant
	Black    *stored.Occupant
	ID       string
	Code     string
	Audience uint32
	Turn     uint32
	Points   uint32
	Result   *pb.Result
	EndedAt  time.Time
}

func oldSummary(w *wire.Summary) summary {
	return summary{
		EndedAt: w.GetEndedAt().AsTime(), Setup: w.GetSetup(), White: w.GetWhite(), Black: w.GetBlack(), ID: w.GetId(),
		Code: w.GetCode(), Audience: w.GetAudience(), Turn: w.GetTurn(), Points: w.GetPoints(), Result: w.GetResult(),
	}
}

func (s summary) current() *wire.Summary {
	return &wire.Summary{
		EndedAt: timestamppb.New(s.EndedAt), Setup: s.Setup, White: s.White, Black: s.Black, Id: s.ID, Code: s.Code,
		Audience: s.Audience, Turn: s.Turn, Points: s.Points, Result: s.Result,
	}
}

type scene struct {
	summary
	Stamp       stamp
	Encoded     []byte
	Seats       [2]seat
	Awaited     pb.Side
	Advancer    pb.Side
	Rematch     bool
	Settled     *stored.Settled
	Choices     []*pb.Choice
	Steering    []*pb.Choice
	Options     []string
	CanBack     bool
	AutoPending bool
	Flipped     bool
	Hint        *pb.Text
	Study       *study
}

func oldScene(w *wire.Scene) *scene {
	if w == nil {
		return nil
	}
	return &scene{
		summary: oldSummary(w.GetSummary()), Seats: [2]seat{oldSeat(w.GetWhite()), oldSeat(w.GetBlack())},
		Stamp: oldStamp(w.GetStamp()), Encoded: w.GetView(), Awaited: w.GetAwaited(), Advancer: w.GetAdvancer(),
		Rematch: w.GetAftermath().GetRematch(), Settled: w.GetAftermath().GetSettled(), Choices: w.GetChoosing().GetChoices(),
		Steering: w.GetChoosing().GetSteering(), Options: w.GetChoosing().GetOptions(), CanBack: w.GetChoosing().GetCanBack(),
		AutoPending: w.GetChoosing().GetAutoPending(), Flipped: w.GetChoosing().GetFlipped(), Hint: w.GetChoosing().GetHint(),
		Study: oldStudy(w.GetStudy()),
	}
}

func (s *scene) current(age int64) *wire.Scene {
	if s == nil {
		return nil
	}
	return &wire.Scene{
		Summary: s.summary.current(), AgeNs: age, White: s.Seats[0].current(), Black: s.Seats[1].current(), Stamp: s.Stamp.current(),
		View: s.Encoded, Awaited: s.Awaited, Advancer: s.Advancer, Study: s.Study.current(),
		Aftermath: &wire.Aftermath{Rematch: s.Rematch, Settled: s.Settled},
		Choosing: &wire.Choosing{
			Choices: s.Choices, Steering: s.Steering, Options: s.Options, CanBack: s.CanBack, AutoPending: s.AutoPending,
			Flipped: s.Flipped, Hint: s.Hint,
		},
	}
}

type seat struct {
	Device    string
	Offers    []pb.OfferKind
	Declined  pb.OfferKind
	Claim     bool
	Rolled    bool
	WantsSeed bool
	MayHint   bool
}

func oldSeat(w *wire.Seat) seat {
	return seat{
		Device: w.GetPlayer(), Offers: w.GetOffers(), Declined: w.GetDeclined(), Claim: w.GetClaim(), Rolled: w.GetRolled(),
		WantsSeed: w.GetWantsSeed(), MayHint: w.GetMayHint(),
	}
}

func (s seat) current() *wire.Seat {
	return &wire.Seat{
		Player: s.Device, Offers: s.Offers, Declined: s.Declined, Claim: s.Claim, Rolled: s.Rolled, WantsSeed: s.WantsSeed,
		MayHint: s.MayHint,
	}
}

type study struct {
	Subject  pb.Side
	Moment   uint32
	Playing  bool
	Verdict  uint32
	Feedback *feedback
	Turns    []turnNote
	Analysed bool
}

func oldStudy(w *wire.Study) *study {
	if w == nil {
		return nil
	}
	return &study{
		Subject: w.GetSubject(), Moment: w.GetMoment(), Playing: w.GetPlaying(), Verdict: w.GetVerdict(),
		Feedback: oldFeedback(w.GetFeedback()), Turns: wire.Each(w.GetTurns(), oldTurnNote), Analysed: w.GetAnalysed(),
	}
}

func (s *study) current() *wire.Study {
	if s == nil {
		return nil
	}
	return &wire.Study{
		Subject: s.Subject, Moment: s.Moment, Playing: s.Playing, Verdict: s.Verdict, Feedback: s.Feedback.current(),
		Turns: wire.Each(s.Turns, turnNote.current), Analysed: s.Analysed,
	}
}

type feedback struct {
	Verdict uint32
	Guess   line
	Real    line
	Best    line
}

func oldFeedback(w *wire.Feedback) *feedback {
	if w == nil {
		return nil
	}
	return &feedback{
		Verdict: w.GetVerdict(), Guess: oldLine(w.GetGuess()), Real: oldLine(w.GetReal()), Best: oldLine(w.GetBest()),
	}
}

func (f *feedback) current() *wire.Feedback {
	if f == nil {
		return nil
	}
	return &wire.Feedback{Verdict: f.Verdict, Guess: f.Guess.current(), Real: f.Real.current(), Best: f.Best.current()}
}

type line struct {
	Actions []string
	Chance  int32
}

func oldLine(w *wire.Line) line {
	return line{Actions: w.GetActions(), Chance: w.GetChance()}
}

func (l line) current() *wire.Line {
	return &wire.Line{Actions: l.Actions, Chance: l.Chance}
}

type turnNote struct {
	Number  uint32 `cbor:"1,keyasint"`
	Dice    string `cbor:"2,keyasint"`
	Verdict uint32 `cbor:"3,keyasint"`
	Loss    int32  `cbor:"4,keyasint"`
}

func oldTurnNote(w *wire.TurnNote) turnNote {
	return turnNote{Number: w.GetNumber(), Dice: w.GetDice(), Verdict: w.GetVerdict(), Loss: w.GetLoss()}
}

func (t turnNote) current() *wire.TurnNote {
	return &wire.TurnNote{Number: t.Number, Dice: t.Dice, Verdict: t.Verdict, Loss: t.Loss}
}
