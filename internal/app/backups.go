package app

import "context"

// Backups copies the database and brings copies back.
type Backups struct {
	*core
}

func (b *Backups) watch(context.Context) {}
