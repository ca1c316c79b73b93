package rest

import (
	"encoding/json"
	"errors"
	"maps"
	"math"
	"net/http"
	"strconv"
	"time"

	"github.com/danielgtaylor/huma/v2"

	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/api/receipts"
	"github.com/rollroom/rollroom/server/internal/moderation"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

// outagePause is how long a caller is asked to wait when the server cannot do its part.
const outagePause = 2 * time.Second

var (
	errNoKey    = unauthorized("This needs an API key, sent as Authorization: Bearer KEY.")
	errWrongKey = unauthorized("That is not an API key of this server.")
	errFailed   = unavailable("The server cannot reach its data. The request may or may not have been carried out.")
)

// problemOf returns the answer to a handler's error. Huma's own errors stand as they
// are, and refusals get their status. Any other becomes errFailed,
// and its cause is only for the log.
func problemOf(err error) error {
	if _, ok := errors.AsType[huma.StatusError](err); ok {
		return err
	}
	if refusal, ok := errors.AsType[text.Refusal](err); ok {
		return problemOfRefusal(refusal)
	}
	switch {
	case errors.Is(err, moderation.ErrNotFound):
		return huma.Error404NotFound(err.Error())
	case errors.Is(err, receipts.ErrKeyReused):
		return invalid("header.Idempotency-Key", err.Error())
	case errors.Is(err, moderation.ErrInvalid):
		return huma.Error422UnprocessableEntity(err.Error())
	}
	return errFailed
}

func problemOfRefusal(refusal text.Refusal) error {
	detail := refusal.Error()
	switch refusal.GetReason() {
	case pb.Reason_REASON_NO_SUCH_GAME:
		return huma.Error404NotFound(detail)
	case pb.Reason_REASON_ALREADY_PLAYING, pb.Reason_REASON_ROOM_FULL, pb.Reason_REASON_STALE:
		return huma.Error409Conflict(detail)
	case pb.Reason_REASON_TOO_FAST:
		return tooMany(detail, outagePause)
	case pb.Reason_REASON_PAUSED, pb.Reason_REASON_SERVER_FULL:
		return unavailable(detail)
	default:
		return huma.Error422UnprocessableEntity(detail)
	}
}

// invalid names the field at fault, as huma does for one that breaks the schema.
func invalid(location, cause string) error {
	return huma.Error422UnprocessableEntity(location+": "+cause, &huma.ErrorDetail{Location: location, Message: cause})
}

func unauthorized(detail string) error {
	return huma.ErrorWithHeaders(huma.Error401Unauthorized(detail), http.Header{"Www-Authenticate": {"Bearer"}})
}

func tooMany(detail string, wait time.Duration) error {
	return retryAfter(wait, huma.Error429TooManyRequests(detail))
}

func unavailable(detail string) error {
	return retryAfter(outagePause, huma.Error503ServiceUnavailable(detail))
}

func retryAfter(wait time.Duration, problem error) error {
	seconds := max(1, int(math.Ceil(wait.Seconds())))
	return huma.ErrorWithHeaders(problem, http.Header{"Retry-After": {strconv.Itoa(seconds)}})
}

// writeProblem answers a request that has not reached a handler. problem must hold a huma.StatusError.
func writeProblem(w http.ResponseWriter, problem error) {
	if with, ok := errors.AsType[huma.HeadersError](problem); ok {
		maps.Copy(w.Header(), with.GetHeaders().Clone())
	}
	body, _ := errors.AsType[huma.StatusError](problem)
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(body.GetStatus())
	_ = json.NewEncoder(w).Encode(body) // the client has gone
}
