package corpus

import "iter"

// Lists holds a list of numbers for each key from 0 up, packed into one array (compressed sparse rows).
type Lists struct {
	values []int32
	starts []int32
}

// NewLists gathers the values of each key in the order given. It runs through pairs twice.
func NewLists(keys int, pairs iter.Seq2[int32, int32]) Lists {
	next := make([]int32, keys+2)
	for key := range pairs {
		next[key+2]++
	}
	for key := 2; key < len(next); key++ {
		next[key] += next[key-1]
	}
	values := make([]int32, next[keys+1])
	for key, value := range pairs {
		values[next[key+1]] = value
		next[key+1]++
	}
	return Lists{values: values, starts: next[:keys+1]}
}

// Of returns a key's values. Callers must not change them.
func (l Lists) Of(key int32) []int32 { return l.values[l.starts[key]:l.starts[key+1]:l.starts[key+1]] }
