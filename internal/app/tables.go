package app

// Tables estimates whole projects from tables.
type Tables struct {
	*core
}
