package sample

import (
	"fmt"

	"precedent/internal/history"
)

// Enquiry returns an invented customer's mail to the invented agency, written today.
func Enquiry(today history.Date) string {
	const day = "2 January 2006"
	return fmt.Sprintf(`From: Ida Wrenfield <ida@heronsgate.example>
Subject: A new website for the sailing school (an invented mail)

Hello,

Our site is eleven years old, and we can't change a word of it ourselves. We would like a new website before the season.

Please start with the site structure, because nobody finds the course dates. We need a fresh design for the pages. We want to edit the pages ourselves, so three of us will need training. Our 70 pages have to be migrated. We would also like a tide calendar that shows the harbour's live weather. A newsletter would be nice to have.

We don't need a shop, and we supply the photos ourselves.

Our budget is CHF 48,000. Could you send the offer by %s? The site must be live by %s.

Kind regards
Ida Wrenfield

Heronsgate Sailing School Ltd
Shop, moorings and courses since 1974`, (today + 14).Time().Format(day), (today + 150).Time().Format(day))
}
