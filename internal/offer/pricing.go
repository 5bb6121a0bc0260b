package offer

// Pricing holds an offer's commercial terms.
type Pricing struct{}
