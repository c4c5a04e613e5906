package api

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"time"

	"bahi/backend/internal/ledger"
)

const cacheForGood = "max-age=31536000, immutable"

// Go's own table lacks these, and the system's may.
var contentTypes = map[string]string{
	".webmanifest": "application/manifest+json",
	".woff":        "font/woff",
	".woff2":       "font/woff2",
}

type appFile struct {
	content []byte
	etag    string
}

// app is the PWA's files by their path.
type app map[string]appFile

func loadApp(files fs.FS) (app, error) {
	loaded := app{}
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(files, name)
		sum := sha256.Sum256(content)
		// Weak, because the same tag goes on the compressed form.
		loaded["/"+name] = appFile{content, fmt.Sprintf(`W/"%x"`, sum[:12])}
		return err
	})
	if errors.Is(err, fs.ErrNotExist) {
		return loaded, nil
	}
	return loaded, err
}

// serve gives a file, or the app's page for a screen's address. A missing file is a 404 and never that page,
// which a service worker would otherwise cache in a script's place.
func (a app) serve(r *request) error {
	name, method := r.http.Request.URL.Path, r.http.Request.Method
	if strings.HasPrefix(name+"/", "/api/") || method != http.MethodGet && method != http.MethodHead {
		return ledger.Refuse(ledger.NotFound)
	}
	if len(a) == 0 {
		r.http.String(http.StatusNotFound, "This binary was compiled without the app. Build it with: make build\n")
		return nil
	}
	hashed := strings.HasPrefix(name, "/assets/")
	if path.Ext(name) == "" && !hashed {
		name = "/index.html"
	}
	file, found := a[name]
	if !found {
		return ledger.Refuse(ledger.NotFound)
	}
	r.http.Header("Cache-Control", "no-cache")
	if hashed {
		r.http.Header("Cache-Control", "public, "+cacheForGood)
	}
	r.http.Header("ETag", file.etag)
	r.http.Header("Content-Type", contentTypes[path.Ext(name)])
	http.ServeContent(r.http.Writer, r.http.Request, name, time.Time{}, bytes.NewReader(file.content))
	return nil
}
