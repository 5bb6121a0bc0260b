package offers

import (
	"fmt"
	"strings"

	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/words"
)

// Seen writes down the proposals of some lines, so that a page can say what its button stood for.
func (a *Advised) Seen(lines ...int) string {
	parts := make([]string, len(lines))
	for i, line := range lines {
		parts[i] = fmt.Sprint(a.Offer.Jobs[line].ID, "=", words.Typed(a.Typical(line)))
	}
	return strings.Join(parts, " ")
}

// checkSeen refuses to decide on lines whose proposals a page did not show as they are now.
// Whoever names no proposals is no page, and decides on them as they are.
func (a *Advised) checkSeen(seen string, lines ...int) error {
	if seen == "" {
		return nil
	}
	shown := map[string]string{}
	for part := range strings.FieldsSeq(seen) {
		id, hours, _ := strings.Cut(part, "=")
		shown[id] = hours
	}
	var changes []string
	for _, line := range lines {
		job := &a.Offer.Jobs[line]
		if change := proposalChange(job.Title, shown[fmt.Sprint(job.ID)], a.Typical(line)); change != "" {
			changes = append(changes, change)
		}
	}
	return refuseUnseen(changes...)
}

// proposalChange says how a proposal differs from what a page showed, or nothing if it does not.
func proposalChange(title, shown string, now history.Hours) string {
	switch {
	case shown == words.Typed(now):
		return ""
	case !now.Known:
		return words.Quoted(title) + " has no proposal now."
	case shown == "":
		return fmt.Sprintf("%s now has a proposal of %s.", words.Quoted(title), words.Recorded(now))
	}
	return fmt.Sprintf("The proposal for %s is %s now, and not %s.", words.Quoted(title), words.Recorded(now), shown)
}

func refuseUnseen(changes ...string) error {
	if text := words.Sentences(changes); text != "" {
		return fault.New(fault.Conflict, "Nothing was decided. %s Please decide again.", text)
	}
	return nil
}
