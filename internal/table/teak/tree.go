package teak

import (
	"context"
	"math"
	"slices"

	"precedent/internal/stats"
)

// node is a cluster of rows, or a single row if it has no children.
type node struct {
	point    []float64
	rows     []int
	variance float64 // of the rows' efforts
	children []*node
}

// cluster builds the tree level by level, each from pairs of the one below.
func (m *model) cluster(ctx context.Context, rows []int) (*node, error) {
	level := make([]*node, len(rows))
	for i, row := range rows {
		level[i] = &node{point: m.space.Point(row), rows: []int{row}}
	}
	for len(level) > 1 {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		level = m.pair(level)
	}
	return level[0], nil
}

// pair joins the closest two unpaired nodes again and again. Two nodes that are each other's
// nearest would be joined in any case, so following a chain of nearest nodes to such a pair
// gives the same result without sorting all distances.
func (m *model) pair(level []*node) []*node {
	var next, chain []*node
	free := slices.Clone(level)
	for len(free) > 1 {
		if len(chain) == 0 {
			chain = append(chain, free[0])
		}
		last := chain[len(chain)-1]
		partner := m.nearestExcept(last.point, free, last)
		if len(chain) < 2 || partner != chain[len(chain)-2] {
			chain = append(chain, partner)
			continue
		}
		chain = chain[:len(chain)-2]
		next = append(next, m.join(partner, last))
		free = slices.DeleteFunc(free, func(n *node) bool { return n == last || n == partner })
	}
	if len(free) == 1 {
		host := m.nearest(free[0].point, next)
		*host = *m.join(append(host.children, free[0])...)
	}
	return next
}

func (m *model) nearest(point []float64, nodes []*node) *node {
	return m.nearestExcept(point, nodes, nil)
}

// nearestExcept gives ties to the earlier node, which also keeps a chain from running in a circle.
func (m *model) nearestExcept(point []float64, nodes []*node, except *node) *node {
	var nearest *node
	least := math.Inf(1)
	for _, n := range nodes {
		if distance := m.space.Squared(point, n.point); n != except && (distance < least || nearest == nil) {
			nearest, least = n, distance
		}
	}
	return nearest
}

// join makes a node at the median of its children. Categories have no median, and take the first child's.
func (m *model) join(children ...*node) *node {
	joined := &node{point: slices.Clone(children[0].point), children: children}
	for _, child := range children {
		joined.rows = append(joined.rows, child.rows...)
	}
	joined.variance = stats.Variance(m.efforts(joined.rows))
	values := make([]float64, len(children))
	for i := range joined.point {
		for c, child := range children {
			values[c] = child.point[i]
		}
		if !m.space.IsCategory(i) {
			slices.Sort(values)
			joined.point[i] = stats.Quantile(values, 0.5)
		}
	}
	return joined
}

func (n *node) childrensVariance() float64 {
	sum := 0.0
	for _, child := range n.children {
		sum += child.variance * float64(len(child.rows))
	}
	return sum / float64(len(n.rows))
}

func (n *node) largestVariance() float64 {
	largest := n.variance
	for _, child := range n.children {
		largest = max(largest, child.largestVariance())
	}
	return largest
}

// within returns the rows that belong to some cluster whose variance is at most limit. The paper can also be
// read as dropping every row under a cluster above the limit, but that often leaves none.
func (n *node) within(limit float64) []int {
	if len(n.children) > 0 && n.variance <= limit {
		return slices.Clone(n.rows)
	}
	var rows []int
	for _, child := range n.children {
		rows = append(rows, child.within(limit)...)
	}
	return rows
}
