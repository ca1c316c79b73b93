package upload

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"errors"
	"html/template"
	"io"
	"net/http"
)

var (
	//go:embed page.html
	pageSource string
	//go:embed page.css
	style string

	page        = template.Must(template.New("page").Parse(pageSource))
	styleDigest = sha256.Sum256([]byte(style))
	policy      = "default-src 'none'; form-action 'self'; frame-ancestors 'none'; style-src 'sha256-" +
		base64.StdEncoding.EncodeToString(styleDigest[:]) + "'"
)

const maxCodeBytes = 16

type pageData struct {
	Style   template.CSS
	Code    string
	Receipt *Receipt
	Problem string
}

// ServePage shows the form.
func (h *Handler) ServePage(w http.ResponseWriter, r *http.Request) {
	render(w, http.StatusOK, pageData{Code: r.URL.Query().Get("code")})
}

// ServeForm takes the form, and shows it again with the outcome.
func (h *Handler) ServeForm(w http.ResponseWriter, r *http.Request) {
	data := pageData{Code: r.URL.Query().Get("code")}
	receipt, refused := h.take(w, r, func() (string, io.Reader, error) {
		file, err := readForm(r, &data.Code)
		return data.Code, file, err
	})
	status := http.StatusCreated
	if data.Receipt = receipt; refused != nil {
		status, data.Problem = refused.status, refused.cause
	}
	render(w, status, data)
}

// readForm reads the parts up to the file, which the page puts last.
func readForm(r *http.Request, code *string) (io.Reader, error) {
	parts, err := r.MultipartReader()
	for err == nil {
		part, err := parts.NextPart()
		switch {
		case errors.Is(err, io.EOF):
			return nil, errors.New("the form has no file")
		case err != nil || part.FormName() == "file":
			return part, err
		case part.FormName() == "code":
			typed, _ := io.ReadAll(io.LimitReader(part, maxCodeBytes)) // a broken body fails at the next part
			*code = string(typed)
		}
	}
	return nil, err
}

func render(w http.ResponseWriter, status int, data pageData) {
	data.Style = template.CSS(style) //nolint:gosec // our own file
	w.Header().Set("Content-Security-Policy", policy)
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_ = page.Execute(w, data) // fails only if the client has gone
}
