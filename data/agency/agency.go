// Package agency holds the vocabulary of the sample agency. The agency, its customers and its people are invented.
package agency

import _ "embed"

// Work describes the agency's jobs and the kinds of project that they make up, as JSON.
//
//go:embed work.json
var Work []byte

// Names holds the parts from which names are put together, as JSON.
//
//go:embed names.json
var Names []byte
