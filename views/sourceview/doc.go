// Package sourceview draws imports and their previews.
package sourceview
