package server

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v6"

	client "github.com/rollroom/rollroom/clients/go"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
	"github.com/rollroom/rollroom/server/internal/support/wait"
)

const testKey = "a-key-for-tests"

// apiUser calls the API, and fails the test if an answer does not fit the server's OpenAPI document.
type apiUser struct {
	t      *testing.T
	root   string // such as http://HOST/api/v1
	header http.Header

	schemas    *jsonschema.Compiler
	operations *http.ServeMux
	paths      map[string]map[string]apiOperation
}

type apiOperation struct {
	Security  []map[string]any
	Responses map[string]struct{ Content map[string]any }
}

type apiAnswer struct {
	status int
	header http.Header
	body   string
}

// stranger returns a user without a key.
func (r running) stranger(t *testing.T) apiUser { return useAPI(t, "http://"+r.address+"/api/v1") }

// keyHolder returns a user with testKey.
func (r running) keyHolder(t *testing.T) apiUser { return r.stranger(t).withKey(testKey) }

func useAPI(t *testing.T, root string) apiUser {
	t.Helper()
	u := apiUser{t: t, root: root, header: http.Header{}, schemas: jsonschema.NewCompiler(), operations: http.NewServeMux()}
	text := u.send(http.MethodGet, "/openapi.json", "").body
	tree, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
	must(t, err)
	must(t, u.schemas.AddResource("urn:openapi", tree))
	u.schemas.AssertFormat()
	var document struct {
		Paths map[string]map[string]apiOperation
	}
	must(t, json.Unmarshal([]byte(text), &document))
	u.paths = document.Paths
	for path, methods := range u.paths {
		for method := range methods {
			u.operations.Handle(strings.ToUpper(method)+" "+path, http.NotFoundHandler())
		}
	}
	return u
}

func (u apiUser) withKey(key string) apiUser { return u.with("Authorization", "Bearer "+key) }

func (u apiUser) with(header, value string) apiUser {
	u.header = u.header.Clone()
	u.header.Set(header, value)
	return u
}

func (u apiUser) send(method, path, body string) apiAnswer {
	u.t.Helper()
	request, err := http.NewRequestWithContext(bounded(u.t), method, u.root+path, strings.NewReader(body))
	must(u.t, err)
	request.Header, request.Close = u.header, true
	response, err := http.DefaultClient.Do(request)
	must(u.t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	must(u.t, err)
	return apiAnswer{response.StatusCode, response.Header, string(text)}
}

// call sends a request such as "GET /live", with any body after a further space.
func (u apiUser) call(request string) apiAnswer {
	u.t.Helper()
	method, rest, _ := strings.Cut(request, " ")
	path, body, _ := strings.Cut(rest, " ")
	answer := u.send(method, path, body)
	if answer.status == http.StatusNoContent {
		return answer
	}
	schema, err := u.schemas.Compile("urn:openapi#" + u.schemaOf(method, path, answer))
	if err != nil {
		u.t.Fatalf("%.80s: the document does not describe %v: %v", request, answer, err)
	}
	for line := range bytes.Lines([]byte(answer.body)) {
		value, err := jsonschema.UnmarshalJSON(bytes.NewReader(line))
		must(u.t, err)
		if err := schema.Validate(value); err != nil {
			u.t.Errorf("%.80s: %s does not fit the document: %v", request, line, err)
		}
	}
	return answer
}

// schemaOf returns a pointer into the document.
func (u apiUser) schemaOf(method, path string, answer apiAnswer) string {
	address, err := url.Parse(path)
	must(u.t, err)
	_, pattern := u.operations.Handler(&http.Request{Method: method, URL: address})
	_, path, described := strings.Cut(pattern, " ")
	if !described {
		return "/components/schemas/ErrorModel"
	}
	method, status := strings.ToLower(method), strconv.Itoa(answer.status)
	if _, listed := u.paths[path][method].Responses[status]; !listed {
		status = "default"
	}
	escape := func(name string) string { return url.PathEscape(strings.ReplaceAll(name, "/", "~1")) }
	return strings.Join([]string{"/paths", escape(path), method, "responses", status, "content", escape(answer.header.Get("Content-Type")), "schema"}, "/")
}

// expect is call for a request that must get a status and, if that is an error, a problem.
func (u apiUser) expect(status int, request string) apiAnswer {
	u.t.Helper()
	answer := u.call(request)
	isProblem := answer.header.Get("Content-Type") == "application/problem+json" && strings.Contains(answer.body, `"status":`+strconv.Itoa(status))
	if answer.status != status || isProblem != (status >= http.StatusBadRequest) {
		u.t.Fatalf("%.80s: got %v, want %d", request, answer, status)
	}
	return answer
}

// apiThing has the fields that tests look at, of anything that the API returns.
type apiThing struct {
	ID, Name, Next, Act, Watch, URL, Result, Termination, LastSeen, Game string
	Closed, Partial                                                      bool
	White, Black                                                         struct{ ID, Name string }
	Ban                                                                  *struct{ Until time.Time }
	Record                                                               json.RawMessage
	Games, Players, Reports, Acts                                        []apiThing
}

// read returns the answer to a request that must succeed.
func (u apiUser) read(request string) (thing apiThing) {
	u.t.Helper()
	must(u.t, json.Unmarshal([]byte(u.expect(http.StatusOK, request).body), &thing))
	return thing
}

// readUntil repeats a request until its answer meets a condition.
func (u apiUser) readUntil(request string, condition func(apiThing) bool) apiThing {
	u.t.Helper()
	for ctx := bounded(u.t); ; {
		if thing := u.read(request); condition(thing) {
			return thing
		} else if !wait.For(ctx, 10*time.Millisecond) {
			u.t.Fatalf("%s still gives %+v", request, thing)
		}
	}
}

// walk follows a list's cursors, one item at a time, and returns the ids. The request must have a query.
func (u apiUser) walk(request string) (ids []string) {
	u.t.Helper()
	for cursor, more := "", true; more; more = cursor != "" {
		page := u.read(request + "&limit=1&cursor=" + cursor)
		for _, list := range [][]apiThing{page.Games, page.Players, page.Reports, page.Acts} {
			ids = append(ids, idsIn(list)...)
		}
		cursor = page.Next
	}
	return ids
}

func idsIn(things []apiThing) (ids []string) {
	for _, thing := range things {
		ids = append(ids, thing.ID)
	}
	return ids
}

// namedTV connects a new player, and returns their id too.
func (r running) namedTV(t *testing.T, name string) (tv *client.Client, id string) {
	t.Helper()
	tv = r.dial(t, false)
	must(t, tv.Configure(bounded(t), &pb.Configure{Name: &name}))
	found, err := r.node.Desk.Find(t.Context(), name)
	must(t, err)
	return tv, found[0].ID
}

// startCapture starts a game that White wins by playing a1a8, and returns its id and the code that took a seat.
func startCapture(t *testing.T, white, black *client.Client, listed bool) (id, code string) {
	t.Helper()
	must(t, white.Create(bounded(t), &pb.Create{Mode: pb.Mode_MODE_ONLINE, Side: pb.Side_SIDE_WHITE, Listed: listed, Dfen: "k7/8/8/8/8/8/7P/R6K w - - 0 1 PRR"}))
	id, code = white.View().GetTable().GetGame(), white.View().GetTable().GetCode()
	must(t, black.Join(bounded(t), code))
	await(t, white, func(v *pb.View) bool { return v.GetTable().GetPhase() == pb.Phase_PHASE_MOVE })
	return id, code
}
