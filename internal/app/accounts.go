package app

// Accounts knows the firm's people and signs them in.
type Accounts struct {
	*core
}
