package rest

import (
	"context"
	"errors"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"
	"go.uber.org/zap"
)

const (
	maxBodyBytes = 16 << 10
	// patience is how long a handler has. The body of a stream is written after it returns.
	patience = 20 * time.Second
	// keyScheme names the security scheme in the document.
	keyScheme = "key"
)

// Group is some routes, with the services that they need.
type Group interface{ register(routes) }

// routes is what a Group registers with.
type routes struct {
	api huma.API
	log *zap.Logger
}

// A handler's In and Out are as huma.Register wants them. problemOf says how its error is answered.
type handler[In, Out any] = func(context.Context, *In) (*Out, error)

// reply is the Out of a handler that answers with a body and no headers.
type reply[Body any] struct{ Body Body }

// replyWith turns what a service returns into what a handler does.
func replyWith[Body any](body Body, err error) (*reply[Body], error) { return &reply[Body]{body}, err }

// ByID is the input of a route about one thing, and is embedded in those that take more.
type ByID struct {
	ID string `path:"id" maxLength:"200"`
}

// Repeatable is embedded in the input of a route that creates something by a receipts.Request.
type Repeatable struct {
	Key string `header:"Idempotency-Key" maxLength:"255" doc:"For 24 hours, the same key and body get the same answer and create nothing more."`
}

// open adds a route that anybody may use. Its handler may show more to a caller who has a key.
func open[In, Out any](r routes, op huma.Operation, handle handler[In, Out]) {
	op.Security = []map[string][]string{{}, {keyScheme: {}}}
	add(r, op, handle)
}

// keyed adds a route that refuses a caller without a key, before it reads their input.
func keyed[In, Out any](r routes, op huma.Operation, handle handler[In, Out]) {
	op.Security = []map[string][]string{{keyScheme: {}}}
	op.Middlewares = append(huma.Middlewares{requireKey}, op.Middlewares...)
	add(r, op, handle)
}

func requireKey(ctx huma.Context, next func(huma.Context)) {
	if callerOf(ctx.Context()).hasKey {
		next(ctx)
		return
	}
	_, w := humago.Unwrap(ctx)
	writeProblem(w, errNoKey)
}

func add[In, Out any](r routes, op huma.Operation, handle handler[In, Out]) {
	op.MaxBodyBytes = maxBodyBytes
	huma.Register(r.api, op, func(ctx context.Context, in *In) (*Out, error) {
		bounded, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		out, err := handle(bounded, in)
		if err == nil {
			return out, nil
		}
		problem := problemOf(err)
		if errors.Is(problem, errFailed) && ctx.Err() == nil {
			r.log.Warn("an API request failed", zap.String("operation", op.OperationID), zap.Error(err))
		}
		return nil, problem
	})
}

// caller is who sent a request.
type caller struct {
	hasKey  bool
	baseURL string // starts the links that they are given
}

type callerKey struct{}

func withCaller(ctx context.Context, c caller) context.Context {
	return context.WithValue(ctx, callerKey{}, c)
}

func callerOf(ctx context.Context) caller {
	c, _ := ctx.Value(callerKey{}).(caller)
	return c
}
