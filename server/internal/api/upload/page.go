package upload

import (
	_ "embed"
	"errors"
	"io"
	"net/http"
	"strings"

	"github.com/rollroom/rollroom/server/internal/api/page"
)

var (
	//go:embed page.html
	formSource string
	form       = page.Must(formSource)
)

const (
	maxCodeBytes = 16
	// maxPreambleBytes is for all that comes before the file: parsing headers takes many times their size.
	maxPreambleBytes = 64 << 10
)

var errLongPreamble = errors.New("the form has over 64 KiB before its file")

type pageData struct {
	Code    string
	Receipt *Receipt
	Report  *Report
	Problem string
}

// ServePage shows the form.
func (h *Handler) ServePage(w http.ResponseWriter, r *http.Request) {
	form.Render(w, http.StatusOK, pageData{Code: r.URL.Query().Get("code")})
}

// ServeForm takes the form, and shows it again with the outcome.
func (h *Handler) ServeForm(w http.ResponseWriter, r *http.Request) {
	data := pageData{Code: r.URL.Query().Get("code")}
	got := h.take(w, r, func() (string, io.Reader, error) {
		file, err := readForm(r, &data.Code)
		return data.Code, file, err
	})
	data.Receipt, data.Report, data.Problem = got.receipt, got.report, got.problem
	data.Code = strings.TrimSpace(data.Code) // a blank one reached no TV
	form.Render(w, got.status, data)
}

// readForm reads the parts up to the file, which the page puts last.
func readForm(r *http.Request, code *string) (io.Reader, error) {
	body := &io.LimitedReader{R: r.Body, N: maxPreambleBytes}
	r.Body = io.NopCloser(body)
	parts, err := r.MultipartReader()
	for err == nil {
		part, err := parts.NextPart()
		switch {
		case body.N == 0:
			return nil, errLongPreamble
		case errors.Is(err, io.EOF):
			return nil, errors.New("the form has no file")
		case err != nil || part.FormName() == "file":
			body.N = maxBodyBytes
			return part, err
		case part.FormName() == "code":
			typed, _ := io.ReadAll(io.LimitReader(part, maxCodeBytes)) // a broken body fails at the next part
			*code = string(typed)
		}
	}
	return nil, err
}
