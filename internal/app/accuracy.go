package app

// Accuracy measures the advice against the firm's own history.
type Accuracy struct {
	*core
}
