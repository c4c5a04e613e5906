// Package static serves the built app's files.
package static

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/klauspost/compress/gzhttp"
)

// Go's own table lacks these, and the system's may.
var contentTypes = map[string]string{
	".webmanifest": "application/manifest+json",
	".woff":        "font/woff",
	".woff2":       "font/woff2",
}

type encoding struct{ name, suffix string }

// encodings are the compressed forms that the build writes beside a file, the smallest first.
var encodings = []encoding{{"br", ".br"}, {"gzip", ".gz"}}

// asset is a file in one encoding, with a tag of its own.
type asset struct {
	content []byte
	etag    string
}

// Files is the app's files by their path.
type Files map[string]asset

// Load reads every file into memory.
func Load(files fs.FS) (Files, error) {
	loaded := Files{}
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(files, name)
		sum := sha256.Sum256(content)
		loaded["/"+name] = asset{content, fmt.Sprintf(`"%x"`, sum[:12])}
		return err
	})
	if errors.Is(err, fs.ErrNotExist) {
		return loaded, nil
	}
	return loaded, err
}

// Serve sends a file, or the app's page for a screen's address. For a missing file it sends nothing and returns false:
// a service worker would cache that page in a script's place.
func (a Files) Serve(w http.ResponseWriter, r *http.Request) (found bool) {
	name, header := r.URL.Path, w.Header()
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		return false
	}
	if len(a) == 0 {
		http.Error(w, "This binary was compiled without the app. Build it with: make build", http.StatusNotFound)
		return true
	}
	hashed := strings.HasPrefix(name, "/assets/")
	if path.Ext(name) == "" && !hashed {
		name = "/index.html"
	}
	file, found := a[name]
	isCompressedCopy := slices.ContainsFunc(encodings, func(e encoding) bool { return strings.HasSuffix(name, e.suffix) })
	if !found || isCompressedCopy {
		return false
	}
	for _, each := range encodings {
		if compressed, found := a[name+each.suffix]; found && accepts(r.Header, each.name) {
			file = compressed
			header.Set("Content-Encoding", each.name)
			break
		}
	}
	// Compressing here would send other bytes under the same tag.
	header.Set(gzhttp.HeaderNoCompression, "1")
	header.Set("Vary", "Accept-Encoding")
	header.Set("Cache-Control", "no-cache")
	if hashed {
		header.Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	header.Set("ETag", file.etag)
	if contentType := contentTypes[path.Ext(name)]; contentType != "" {
		header.Set("Content-Type", contentType)
	}
	// ServeContent gives no length for an encoded file. It takes this one back from every other reply but a 412.
	if r.Header.Get("If-Match") == "" {
		header.Set("Content-Length", strconv.Itoa(len(file.content)))
	}
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(file.content))
	return true
}

// accepts says whether Accept-Encoding names an encoding, or else "*", with a weight above zero.
func accepts(header http.Header, encoding string) bool {
	byStar := false
	for item := range strings.SplitSeq(strings.ToLower(strings.Join(header.Values("Accept-Encoding"), ",")), ",") {
		name, weight, weighted := strings.Cut(strings.Join(strings.Fields(item), ""), ";q=")
		value, err := strconv.ParseFloat(weight, 64)
		wanted := !weighted || err == nil && value > 0
		if name == encoding {
			return wanted
		}
		byStar = byStar || name == "*" && wanted
	}
	return byStar
}
