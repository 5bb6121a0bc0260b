// Package static embeds the styles, scripts and fonts, and bundles them for serving.
package static

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"path"
	"sync"
)

//go:embed css js customer third_party fonts icons
var files embed.FS

// Asset is one file as it is served.
type Asset struct {
	Type    string
	Content []byte
	Gzipped func() []byte // nil for what is compressed already
	Version string        // changes with the content, so browsers may keep it for good
}

// Assets returns everything served under /static/, by name.
var Assets = sync.OnceValue(func() map[string]Asset {
	assets := map[string]Asset{
		"app.css":      bundle("text/css; charset=utf-8", "css/base/*.css", "css/*.css"),
		"app.js":       bundle("text/javascript; charset=utf-8", "third_party/*.js", "js/*.js"),
		"customer.js":  bundle("text/javascript; charset=utf-8", "customer/*.js"),
		"licences.txt": bundle("text/plain; charset=utf-8", "*/*.LICENSE"),
	}
	for _, name := range matching("icons/*.svg") {
		assets[path.Base(name)] = bundle("image/svg+xml", name)
	}
	for _, name := range matching("fonts/*.woff2") {
		content, _ := files.ReadFile(name) // listed, so it is there
		assets[path.Base(name)] = Asset{Type: "font/woff2", Content: content}
	}
	return assets
})

// URL returns the address of an asset's present version.
func URL(name string) string { return "/static/" + name + "?v=" + Assets()[name].Version }

func matching(pattern string) []string {
	names, _ := fs.Glob(files, pattern) // fails only on a malformed pattern
	return names
}

func bundle(contentType string, patterns ...string) Asset {
	var content []byte
	for _, pattern := range patterns {
		for _, name := range matching(pattern) {
			part, _ := files.ReadFile(name)
			content = append(append(content, part...), '\n')
		}
	}
	gzipped := sync.OnceValue(func() []byte {
		var out bytes.Buffer
		writer := gzip.NewWriter(&out)
		_, _ = writer.Write(content) // writing to memory does not fail
		_ = writer.Close()
		return out.Bytes()
	})
	sum := sha256.Sum256(content)
	return Asset{Type: contentType, Content: content, Gzipped: gzipped, Version: fmt.Sprintf("%x", sum[:6])}
}
