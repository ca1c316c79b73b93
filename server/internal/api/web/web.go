// Package web serves the browser build of the TV app. `npm run build` in
// clients/ writes it to dist, which is committed so that running needs no Node.
package web

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"fmt"
	"html"
	"html/template"
	"io/fs"
	"net/http"
	"path"
	"strconv"
	"strings"
	"time"
)

//go:embed dist
var dist embed.FS

// contentSecurityPolicy allows only our own files and socket. The hash is that
// of the empty string: React Native for Web adds an empty style element, and
// fills it through the CSS object model.
const contentSecurityPolicy = "default-src 'self'; " +
	"style-src 'self' 'sha256-47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU='; " +
	"base-uri 'self'; form-action 'none'"

// unframeable is added to that for every file but the embedded board.
const unframeable = "; frame-ancestors 'none'"

const embedPage = "dist/embed.html"

// contentTypes holds those that package mime knows only from the host's tables.
var contentTypes = map[string]string{".woff2": "font/woff2", ".webmanifest": "application/manifest+json"}

// Handler serves the page at the root, and nothing else.
func Handler() http.Handler {
	mux := http.NewServeMux()
	Register(mux, "/", func(*http.Request) template.HTML { return "" })
	return mux
}

// Register serves the page at "/", the board at "/embed/ID" and the files that they name, gzipped for
// clients that accept it. Files under /assets/ are named by their content and
// cached for good; the rest are revalidated on each use.
//
// The page's addresses are relative. A base such as "/chess/" anchors them, for
// a browser that came to "/chess" by a proxy that hides the missing slash from us.
// What head returns for a request is added to the page's head.
func Register(mux *http.ServeMux, base string, head func(*http.Request) template.HTML) {
	err := fs.WalkDir(dist, "dist", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := dist.ReadFile(name)
		switch name {
		case "dist/index.html":
			mux.Handle("GET /{$}", newFile(name, withBase(content, base)).withHead(head))
		case embedPage:
			mux.Handle("GET /embed/{id}", newFile(name, content))
		default:
			mux.Handle("GET "+strings.TrimPrefix(name, "dist"), newFile(name, content))
		}
		return err
	})
	if err != nil {
		panic(fmt.Errorf("read the embedded page: %w", err))
	}
}

func withBase(page []byte, base string) []byte {
	if base == "/" {
		return page
	}
	return bytes.Replace(page, []byte("<head>"), []byte(`<head><base href="`+html.EscapeString(base)+`" />`), 1)
}

// file is one embedded file, ready to send in either encoding.
type file struct {
	name, digest   string
	plain, gzipped []byte
}

func newFile(name string, content []byte) file {
	var gzipped bytes.Buffer
	w := gzip.NewWriter(&gzipped)
	_, _ = w.Write(content) // Writing to memory cannot fail.
	_ = w.Close()
	return file{name, fmt.Sprintf("%.12x", sha256.Sum256(content)), content, gzipped.Bytes()}
}

func (f file) withHead(head func(*http.Request) template.HTML) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		page := f
		if tags := head(r); tags != "" {
			page = newFile(f.name, bytes.Replace(f.plain, []byte("</head>"), []byte(tags+"</head>"), 1))
		}
		page.ServeHTTP(w, r)
	}
}

func (f file) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", contentSecurityPolicy+unframeable)
	if f.name == embedPage {
		header.Set("Content-Security-Policy", contentSecurityPolicy)
	}
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "no-referrer")
	header.Set("Vary", "Accept-Encoding")
	header.Set("Cache-Control", "no-cache")
	if path.Dir(f.name) == "dist/assets" {
		header.Set("Cache-Control", "public, max-age=31536000, immutable")
		header.Set("Access-Control-Allow-Origin", "*") // to a sandboxed frame, our own fonts are foreign
	}

	extension := path.Ext(f.name)
	if contentType, ok := contentTypes[extension]; ok {
		header.Set("Content-Type", contentType)
	}

	content, tag := f.plain, f.digest
	compressedAlready := extension == ".woff2" || extension == ".png"
	if !compressedAlready && acceptsGzip(r) {
		header.Set("Content-Encoding", "gzip")
		content, tag = f.gzipped, tag+"-gzip"
	}
	header.Set("ETag", strconv.Quote(tag))
	http.ServeContent(w, r, f.name, time.Time{}, bytes.NewReader(content))
}

func acceptsGzip(r *http.Request) bool {
	for offer := range strings.SplitSeq(r.Header.Get("Accept-Encoding"), ",") {
		coding, weight, weighted := strings.Cut(strings.ReplaceAll(offer, " ", ""), ";q=")
		if coding == "gzip" {
			return !weighted || strings.Trim(weight, "0.") != ""
		}
	}
	return false
}
