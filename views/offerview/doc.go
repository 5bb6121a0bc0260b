// Package offerview draws the list of offers, an offer's frame, and its jobs, review, outcome and log.
package offerview
