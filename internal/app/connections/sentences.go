package connections

// Sentence says why a pass waits. It is empty for no reason.
func (r Reason) Sentence() string {
	return map[Reason]string{
		FirstLoad: "The first load is ready, and counts once an admin has confirmed it.",
		NewAddress: "The address or the account has changed, so nothing new counts until an admin has confirmed " +
			"that this is the same tracker. Another one needs a connection of its own.",
		Losses: "Less came than before, perhaps because the token lacks a right. " +
			"Nothing new counts until an admin decides.",
		Questions: "Some of the work may be in the history already. Nothing new counts until an admin has answered.",
	}[r]
}

// Doubts are the signs that the token sees less than the firm has, in whole sentences.
func (c *Came) Doubts() (doubts []string) {
	switch {
	case c.Owner.Admin:
	case len(c.People) == 0:
		doubts = append(doubts, "No time entries came. The token may lack the right to see them.")
	case len(c.People) == 1:
		doubts = append(doubts, "Only the entries of "+c.People[0].Name+" came. "+
			"If others book hours too, the token lacks the right to see theirs.")
	}
	if c.Withheld {
		doubts = append(doubts, "Some time budgets were left out, since the token lacks the right to see them.")
	}
	return doubts
}
