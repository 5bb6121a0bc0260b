// Package salesview draws an offer's price and sending, and the firm's letterhead and rates.
package salesview
