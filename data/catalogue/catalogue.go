// Package catalogue is the starter catalogue of services for design, web, software and IT work, in English, German and
// French. It names the jobs that such firms offer and the words in which customers ask for them. It has no hours and no
// prices, because those come from a firm's own history.
//
// Every caller gets the same slices, so none may change them.
package catalogue

import (
	"bytes"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"sync"
)

//go:embed services/*.json kinds.json units.json types.json
var files embed.FS

var (
	services = sync.OnceValue(func() []Service { return mustRead[Service]("services/*.json") })
	kinds    = sync.OnceValue(func() []Kind { return mustRead[Kind]("kinds.json") })
	units    = sync.OnceValue(func() []Unit { return mustRead[Unit]("units.json") })
	types    = sync.OnceValue(func() []Type { return mustRead[Type]("types.json") })
)

// Services returns the services of all trades.
func Services() []Service { return services() }

// Kinds returns the kinds of project.
func Kinds() []Kind { return kinds() }

// Units returns the units in which work is counted.
func Units() []Unit { return units() }

// Types returns the types of work.
func Types() []Type { return types() }

// mustRead joins the lists in the files that match pattern. The files are part of the binary, so a fault in one is a
// fault of the build, and panics.
func mustRead[T any](pattern string) []T {
	names, err := fs.Glob(files, pattern)
	if err != nil {
		panic(fmt.Errorf("catalogue: %s: %w", pattern, err))
	}
	var all []T
	for _, name := range names {
		entries, err := read[T](name)
		if err != nil {
			panic(fmt.Errorf("catalogue: %s: %w", name, err))
		}
		all = append(all, entries...)
	}
	return all
}

func read[T any](name string) ([]T, error) {
	content, err := files.ReadFile(name)
	if err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(bytes.NewReader(content))
	decoder.DisallowUnknownFields()
	var entries []T
	err = decoder.Decode(&entries)
	return entries, err
}
