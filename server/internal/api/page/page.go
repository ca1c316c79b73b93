// Package page frames the small pages that need no script, in one style.
package page

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"net/http"
)

var (
	//go:embed page.html
	frame string
	//go:embed page.css
	style string

	styleDigest = sha256.Sum256([]byte(style))
	policy      = "default-src 'none'; img-src 'self'; form-action 'self'; frame-ancestors 'none'; style-src 'sha256-" +
		base64.StdEncoding.EncodeToString(styleDigest[:]) + "'"
)

// Page is safe for concurrent use.
type Page struct{ template *template.Template }

// Must takes an HTML template that defines "title" and "body", and perhaps "head". It panics if it does not parse.
func Must(content string) Page {
	styled := template.New("page").Funcs(template.FuncMap{"style": func() template.CSS { return template.CSS(style) }})
	return Page{template.Must(template.Must(styled.Parse(frame)).Parse(content))}
}

// Render answers a request with the page.
func (p Page) Render(w http.ResponseWriter, status int, data any) {
	w.Header().Set("Content-Security-Policy", policy)
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_ = p.template.Execute(w, data) // fails only if the client has gone
}
