// Package rest serves the JSON API under /api/v1, and the OpenAPI document that
// is generated from its routes.
//
// Each file of routes is a [Group]: a struct of the services that they need, whose
// register method calls open or keyed for each route. The rest of the package
// gives them all the same keys, limits, cursors and errors.
package rest

import (
	"cmp"
	"encoding/json"
	"net/http"
	"strings"
	"sync"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"
	"go.uber.org/zap"

	"github.com/rollroom/rollroom/server/internal/support/build"
)

// Root starts the path of every route.
const Root = "/api/v1"

// Options configure an API.
type Options struct {
	// Keys open the keyed routes. With none, nothing does.
	Keys   []string
	Limits Limits
	// Prefix is the path under which the server is mounted, such as "/chess".
	Prefix string
	// Client returns the address of a request's client, and the start of links for it.
	Client func(*http.Request) (address, baseURL string)
	// AllowsOrigin reports whether a foreign web page may read answers.
	AllowsOrigin func(origin string) bool
	// Log may be nil.
	Log *zap.Logger
}

// API is the handler for Root and all below it.
type API struct {
	options Options
	door    *door
	mux     *http.ServeMux
}

// New returns an API with the routes of some groups.
func New(options Options, groups ...Group) *API {
	a := &API{options: options, door: newDoor(options.Keys, options.Limits), mux: http.NewServeMux()}
	described := humago.NewWithPrefix(a.mux, Root, config(options.Prefix))
	for _, group := range groups {
		group.register(routes{api: described, log: cmp.Or(options.Log, zap.NewNop())})
	}
	letAnswersGrow(described.OpenAPI())
	// Huma's own route for the document fills its cache without a lock.
	document := sync.OnceValues(func() ([]byte, error) { return json.Marshal(described.OpenAPI()) })
	a.mux.HandleFunc("GET "+Root+"/openapi.json", func(w http.ResponseWriter, _ *http.Request) {
		content, err := document()
		if err != nil {
			writeProblem(w, huma.Error500InternalServerError("The document cannot be written.", err))
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(content) // the client has gone
	})
	return a
}

func config(prefix string) huma.Config {
	return huma.Config{
		Formats: huma.DefaultFormats,
		OpenAPI: &huma.OpenAPI{
			Info:    &huma.Info{Title: "Rollroom", Version: build.Version()},
			Servers: []*huma.Server{{URL: prefix + Root}},
			Components: &huma.Components{
				SecuritySchemes: map[string]*huma.SecurityScheme{keyScheme: {Type: "http", Scheme: "bearer", Description: "A key given to serve --api-key."}},
			},
		},
	}
}

// ServeHTTP serves anybody, within the limits.
func (a *API) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if preflight := shareAcrossOrigins(w, r, a.options.AllowsOrigin); preflight {
		return
	}
	address, baseURL := a.options.Client(r)
	hasKey, err := a.door.admit(r, address)
	if err != nil {
		writeProblem(w, err)
		return
	}
	r = r.Clone(withCaller(r.Context(), caller{hasKey: hasKey, baseURL: baseURL}))
	if r.Header.Get("Content-Type") == "application/x-www-form-urlencoded" { // what curl -d calls any body
		r.Header.Set("Content-Type", "application/json")
	}
	a.route(w, r)
}

// Trusted serves every request as if it had a key, at any rate, and without CORS.
// Whoever mounts it must keep out strangers and other web pages.
func (a *API) Trusted() http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, baseURL := a.options.Client(r)
		a.route(w, r.WithContext(withCaller(r.Context(), caller{hasKey: true, baseURL: baseURL})))
	})
}

// route takes the place of the mux's own refusals, which are plain text.
func (a *API) route(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	if a.takes(r, r.Method) {
		a.mux.ServeHTTP(w, r)
		return
	}
	var allowed []string
	for _, method := range methods {
		if a.takes(r, method) {
			allowed = append(allowed, method)
		}
	}
	if len(allowed) == 0 {
		writeProblem(w, huma.Error404NotFound("There is no such route. "+Root+"/openapi.json lists them."))
		return
	}
	w.Header().Set("Allow", strings.Join(allowed, ", "))
	writeProblem(w, huma.Error405MethodNotAllowed("This route takes "+strings.Join(allowed, ", ")+"."))
}

var methods = []string{http.MethodGet, http.MethodHead, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete}

func (a *API) takes(r *http.Request, method string) bool {
	_, pattern := a.mux.Handler(&http.Request{Method: method, Host: r.Host, URL: r.URL})
	return pattern != ""
}
