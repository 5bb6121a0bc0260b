package cocomo

import (
	"slices"

	"precedent/internal/table/query"
)

// Example describes a middling project, in which the things that a lead most often has a say in can change.
func Example() query.Query {
	open := []string{"resl", "docu", "ruse", "pcap", "pcon", "tool", "site", "pr"}
	q := query.Query{Conditions: []query.Condition{{Name: SizeName, Terms: []query.Term{query.Between("15", "25")}}}}
	for _, driver := range Drivers {
		condition := query.Condition{Name: driver.Name, Terms: []query.Term{query.Value("n")}}
		if slices.Contains(open, driver.Name) {
			condition.CanChange, condition.Terms = true, []query.Term{query.Between("l", "h")}
		}
		q.Conditions = append(q.Conditions, condition)
	}
	return q
}
