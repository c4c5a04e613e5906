// Package pwa carries the built app inside the server's binary.
package pwa

import (
	"embed"
	"io/fs"
)

//go:embed all:dist
var dist embed.FS

// App is what vite built. It is empty in a binary that was compiled without that step.
func App() (fs.FS, error) { return fs.Sub(dist, "dist/app") }
