package learn

// tree stores its nodes in preorder, so the lower child follows its parent.
type tree struct {
	nodes   []node
	members []int32 // training rows, leaf after leaf
	starts  []int32 // where each leaf begins in members, and where the last ends
	means   []float64
}

type node struct {
	column int32 // −1 for a leaf
	cut    key
	next   int32 // the child for values from cut upward, or the number of the leaf
}

// lockstepTrees is how many trees are descended side by side, so that their memory is waited for only once.
const lockstepTrees = 8

// leaves returns the leaf that a row falls into in each of up to lockstepTrees trees.
func leaves(trees []tree, row []float64) (at [lockstepTrees]int32) {
	for moving := true; moving; {
		moving = false
		for t := range trees {
			if n := trees[t].nodes[at[t]]; n.column >= 0 {
				lower := int32(below(keyOf(float32(row[n.column])), n.cut))
				at[t] = n.next + lower*(at[t]+1-n.next)
				moving = true
			}
		}
	}
	for t := range trees {
		at[t] = trees[t].nodes[at[t]].next
	}
	return at
}
