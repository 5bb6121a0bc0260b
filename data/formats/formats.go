// Package formats describes the files that a firm's history arrives in. importer.Format explains the fields.
package formats

import "embed"

// Words holds the words that mean the same in every tool's export, as JSON.
//
//go:embed words.json
var Words []byte

// Tools holds one JSON description for each export.
//
//go:embed tools/*.json
var Tools embed.FS
