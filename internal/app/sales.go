package app

// Sales prices offers and sends them.
type Sales struct {
	*core
}
