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
	cut    float32
	next   int32 // the child for values from cut upward, or the number of the leaf
}

func (t *tree) leaf(row []float64) int32 {
	at := int32(0)
	for {
		n := t.nodes[at]
		switch {
		case n.column < 0:
			return n.next
		case float32(row[n.column]) < n.cut:
			at++
		default:
			at = n.next
		}
	}
}
