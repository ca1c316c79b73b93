package session

import (
	"context"
	"errors"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/account"
	"github.com/rollroom/rollroom/server/internal/account/credential"
	"github.com/rollroom/rollroom/server/internal/gateway"
	"github.com/rollroom/rollroom/server/internal/player"
	"github.com/rollroom/rollroom/server/internal/store"
	"github.com/rollroom/rollroom/server/internal/stored"
	"github.com/rollroom/rollroom/server/internal/ui/device"
)

// signInCodes has the close code for each way in which signing in can fail.
var signInCodes = map[error]pb.CloseCode{
	credential.ErrNoAccounts:      pb.CloseCode_CLOSE_CODE_NO_ACCOUNTS,
	credential.ErrMalformed:       pb.CloseCode_CLOSE_CODE_CREDENTIAL_MALFORMED,
	credential.ErrUnsigned:        pb.CloseCode_CLOSE_CODE_CREDENTIAL_UNSIGNED,
	credential.ErrWrongAlgorithm:  pb.CloseCode_CLOSE_CODE_CREDENTIAL_WRONG_ALGORITHM,
	credential.ErrWrongSignature:  pb.CloseCode_CLOSE_CODE_CREDENTIAL_WRONG_SIGNATURE,
	credential.ErrWrongIssuer:     pb.CloseCode_CLOSE_CODE_CREDENTIAL_MISADDRESSED,
	credential.ErrWrongAudience:   pb.CloseCode_CLOSE_CODE_CREDENTIAL_MISADDRESSED,
	credential.ErrUnaddressed:     pb.CloseCode_CLOSE_CODE_CREDENTIAL_MISADDRESSED,
	credential.ErrEarly:           pb.CloseCode_CLOSE_CODE_CREDENTIAL_EARLY,
	credential.ErrExpired:         pb.CloseCode_CLOSE_CODE_CREDENTIAL_EXPIRED,
	credential.ErrKeysUnavailable: pb.CloseCode_CLOSE_CODE_UNAVAILABLE,
	account.ErrDeleting:           pb.CloseCode_CLOSE_CODE_RESTARTING,
}

// signIn is a greeting with a credential.
type signIn struct {
	host  *Host
	hello *pb.Hello
	peer  gateway.Peer
}

// identify returns the credential's account on the token's device, or on a new one whose token it puts in the welcome.
func (s signIn) identify(ctx context.Context, welcome *pb.Welcome) (arrival, error) {
	gate := s.host.Accounts.Gate
	admitted, err := gate.Admit(ctx, s.hello.GetCredential(), player.DeviceID(s.hello.GetToken()), s.game())
	if err != nil {
		return arrival{}, s.closing(err)
	}
	id, record, err := s.device(ctx, welcome)
	if err != nil {
		return arrival{}, err
	}
	entry, err := gate.Enter(ctx, admitted, id)
	entry.Phones = record.GetPhones()
	newDevice := welcome.GetToken() != ""
	return arrival{
		Identity: entry.Identity, newcomer: newDevice || entry.Opened,
		forgotten: entry.Reopened && s.hello.GetResume() != nil, mayCarry: !newDevice && !record.GetCarryOffered(),
	}, s.closing(err)
}

func (s signIn) device(ctx context.Context, welcome *pb.Welcome) (id string, record *stored.Device, err error) {
	if token := s.hello.GetToken(); token != "" {
		id = player.DeviceID(token)
		if record, err = s.host.Devices.Host(ctx, id); !errors.Is(err, store.ErrNotFound) {
			return id, record, err
		}
	}
	made, err := s.host.newDevice(ctx, s.peer, welcome)
	if err == nil {
		record, err = s.host.Devices.Host(ctx, made.Device)
	}
	return made.Device, record, err
}

// game returns the id of the game that the client was showing, if any.
func (s signIn) game() string {
	return device.ReadBookmark(s.hello.GetResume().GetBookmark()).GetGame()
}

func (s signIn) closing(err error) error {
	// Strangers can use up the fetches of keys, and must not end a game by it.
	if errors.Is(err, credential.ErrKeyUnheardOf) && s.game() != "" {
		err = credential.ErrKeysUnavailable
	}
	for cause, code := range signInCodes {
		if errors.Is(err, cause) {
			return &gateway.Closing{Code: code, Reason: cause.Error()}
		}
	}
	return err
}
