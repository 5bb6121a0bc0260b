package learn

import (
	"math"
	"math/rand/v2"
	"slices"
)

// splitRows is the number of rows on which the cuts of a large node are compared.
const splitRows = 512

// grower holds one tree's rows, packed so that they stay in the processor's cache.
type grower struct {
	columns [][]key
	target  []float64
	source  []int32 // each packed row's number in the training data

	tree    tree
	random  *rand.Rand
	minLeaf int
	tries   int
	order   []int // the columns, shuffled at each node

	spare   []int32
	sample  [2 * splitRows]int32
	values  [2 * splitRows]key
	centred [2 * splitRows]float64
}

func load[F Float](g *grower, columns [][]F, target []F, rows []int32) {
	if len(rows) == len(target) && len(g.source) == len(rows) && g.columns != nil {
		return // the previous tree had all rows too
	}
	if g.columns == nil {
		g.columns = make([][]key, len(columns))
	}
	g.source = rows
	for c, column := range columns {
		keys := resized(g.columns[c], len(rows))
		for i, row := range rows {
			keys[i] = keyOf(float32(column[row]))
		}
		g.columns[c] = keys
	}
	g.target = resized(g.target, len(rows))
	for i, row := range rows {
		g.target[i] = float64(target[row])
	}
}

func resized[T any](buffer []T, length int) []T { return slices.Grow(buffer[:0], length)[:length] }

func (g *grower) grow(options ForestOptions, number int) tree {
	g.random = rand.New(rand.NewPCG(options.Seed, uint64(number)))
	g.minLeaf = options.MinLeaf
	g.tries = max(int(options.FeatureShare*float64(len(g.columns))), 1)
	g.order = g.random.Perm(len(g.columns))
	g.spare = resized(g.spare, len(g.source))
	rows := make([]int32, len(g.source))
	for i := range rows {
		rows[i] = int32(i)
	}
	g.tree = tree{starts: []int32{0}}
	g.branch(rows)
	for i, row := range rows {
		rows[i] = g.source[row]
	}
	g.tree.members = rows
	return g.tree
}

func (g *grower) branch(rows []int32) {
	best, found := g.bestCut(rows)
	if !found {
		g.addLeaf(rows)
		return
	}
	at := len(g.tree.nodes)
	g.tree.nodes = append(g.tree.nodes, best)
	lower := g.partition(rows, best)
	g.branch(rows[:lower])
	g.tree.nodes[at].next = int32(len(g.tree.nodes))
	g.branch(rows[lower:])
}

func (g *grower) addLeaf(rows []int32) {
	sum := 0.0
	for _, row := range rows {
		sum += g.target[row]
	}
	t := &g.tree
	t.nodes = append(t.nodes, node{column: -1, next: int32(len(t.means))})
	t.means = append(t.means, sum/float64(max(len(rows), 1)))
	t.starts = append(t.starts, t.starts[len(t.starts)-1]+int32(len(rows)))
}

// bestCut draws one cut in each of some columns and returns the one that lowers the squared error most.
func (g *grower) bestCut(rows []int32) (best node, found bool) {
	if len(rows) < 2*g.minLeaf {
		return best, false
	}
	sample, varies := g.drawSample(rows)
	if !varies {
		return best, false
	}
	bestGain, tried := -1.0, 0
	for i := 0; i < len(g.order) && (tried < g.tries || !found); i++ {
		j := i + g.random.IntN(len(g.order)-i)
		g.order[i], g.order[j] = g.order[j], g.order[i]
		low, high := g.gather(g.columns[g.order[i]], sample)
		if low == high {
			continue
		}
		tried++
		cut := keyOf(high.value() - g.random.Float32()*(high.value()-low.value()))
		if gain := g.gain(cut, len(sample)); gain > bestGain {
			best, bestGain, found = node{column: int32(g.order[i]), cut: cut}, gain, true
		}
	}
	return best, found
}

// drawSample picks evenly spaced rows and centres their targets.
func (g *grower) drawSample(rows []int32) (sample []int32, varies bool) {
	step := max(len(rows)/splitRows, 1)
	sample = g.sample[:0]
	sum := 0.0
	for i := g.random.IntN(step); i < len(rows); i += step {
		sample = append(sample, rows[i])
		sum += g.target[rows[i]]
	}
	mean, first := sum/float64(len(sample)), g.target[sample[0]]
	for i, row := range sample {
		g.centred[i] = g.target[row] - mean
		varies = varies || g.target[row] != first
	}
	return sample, varies || step > 1
}

// gather is kept out of line, where its loop gets registers of its own.
//
//go:noinline
func (g *grower) gather(column []key, sample []int32) (low, high key) {
	values := g.values[:len(sample)]
	low, high = column[sample[0]], column[sample[0]]
	for i, row := range sample {
		value := column[row]
		values[i] = value
		low = min(low, value)
		high = max(high, value)
	}
	return low, high
}

// gain is proportional to the fall in squared error, or −1 if a side would be too small.
//
//go:noinline
func (g *grower) gain(cut key, count int) float64 {
	centred := g.centred[:count]
	lower, sum := 0, 0.0
	for i, value := range g.values[:count] {
		is := below(value, cut)
		lower += is
		sum += math.Float64frombits(math.Float64bits(centred[i]) & -uint64(is))
	}
	if min(lower, count-lower) < g.minLeaf {
		return -1
	}
	return sum * sum / float64(lower*(count-lower))
}

// partition moves the rows below the cut to the front, keeping their order, and counts them.
func (g *grower) partition(rows []int32, n node) int {
	column, cut, spare := g.columns[n.column], n.cut, g.spare
	lower := 0
	for i, row := range rows {
		rows[lower], spare[i-lower] = row, row
		lower += below(column[row], cut)
	}
	copy(rows[lower:], spare)
	return lower
}
