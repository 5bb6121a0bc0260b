package app

// Plans says what would make a project cheaper.
type Plans struct {
	*core
}
