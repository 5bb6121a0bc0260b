package sheet

import (
	"cmp"
	"math"
	"slices"
	"sort"
)

// A row that nothing marks may equal its neighbours by chance, as 8 = 4 + 4 often does. So each match is given
// the number of matches as good that chance alone would put in a sheet of this size. These are the limits on it.
const (
	askBelow  = 0.05
	listBelow = 0.5 // once the user is asked anyway, so that the answer holds for the less striking sums too
)

// match is a row that equals the run of rows on one side of it.
type match struct {
	head, parts int  // a position, and how many next to it
	step        int  // 1 if they are below it, -1 if above
	differs     bool // in another column
	chance      float64
}

// first is the topmost position of the match's run.
func (m match) first() int { return min(m.head, m.next()) + 1 }

// next is the position after the match's run.
func (m match) next() int { return m.head + m.step*(m.parts+1) }

// chain is matches that follow each other without a gap, as the phases of a project do.
type chain struct {
	matches  []match
	expected float64 // by chance
}

// odds has what the chance of a match depends on in the whole sheet.
type odds struct {
	*sumFinder
	sorted [][]float64          // each column's figures
	signed [Section + 1]float64 // the share of the rows that have at least a sign
}

// findUnmarked reports whether it found sums among the rows that count so far.
func (f *sumFinder) findUnmarked() (found bool) {
	o := f.odds()
	if o.signed[Plain] == 0 {
		return false
	}
	chains := slices.Concat(o.chains(1), o.chains(-1))
	slices.SortStableFunc(chains, func(a, b chain) int { return cmp.Compare(a.expected, b.expected) })
	// As Benjamini and Hochberg do: k matches are no chance if fewer than limit × k as good are expected.
	passing := func(limit float64) (count int) {
		for i, c := range chains {
			if c.expected < limit*float64(i+1) {
				count = i + 1
			}
		}
		return count
	}
	// The largest row has its own small chance, and so have the two largest, the four largest and so on.
	if passing(askBelow/max(1, math.Log(float64(len(f.counted)))-1)) == 0 {
		f.markCoincidences(chains)
		return false
	}
	f.accept(chains[:passing(listBelow)])
	return true
}

// markCoincidences marks the best matches that chance explains, since the user may know better.
func (f *sumFinder) markCoincidences(chains []chain) {
	const mostMarked = 10
	marked := 0
	for _, c := range chains {
		for _, m := range c.matches {
			if m.parts > 1 && !m.differs && marked < mostMarked {
				f.sums[f.counted[m.head]].Coincides = true
				marked++
			}
		}
	}
}

// accept takes the matches that do not overlap a better one. They are certain only if they leave no row
// over, and chance is ruled out even without the best of them.
func (f *sumFinder) accept(chains []chain) {
	const certainBelow = 0.01
	var accepted []match
	taken, chance, best := make([]bool, len(f.counted)), 1.0, 1.0
	for _, c := range chains {
		for _, m := range c.matches {
			if run := taken[min(m.head, m.next()+1):max(m.head+1, m.next())]; !slices.Contains(run, true) {
				for i := range run {
					run[i] = true
				}
				accepted, chance, best = append(accepted, m), chance*m.chance, min(best, m.chance)
			}
		}
	}
	verdict := Doubtful
	isWeak := func(m match) bool { return m.chance > askBelow && m.parts > 1 || m.differs }
	if chance/best < certainBelow && !slices.Contains(taken, false) && !slices.ContainsFunc(accepted, isWeak) {
		verdict = Certain
	}
	for _, m := range accepted {
		f.sums[f.counted[m.head]] = Sum{Verdict: verdict, Heads: m.step > 0, Parts: int32(m.parts)}
	}
}

func (f *sumFinder) odds() *odds {
	o := &odds{sumFinder: f}
	for _, row := range f.counted {
		for sign := range min(f.clues[row].Sign, Section) + 1 {
			o.signed[sign] += 1 / float64(len(f.counted))
		}
	}
	for column := 0; column < len(f.columns) && o.signed[Plain] > 0; column++ {
		figures := make([]float64, len(f.counted))
		for position, row := range f.counted {
			figures[position] = f.share(row, column)
		}
		slices.Sort(figures)
		o.sorted = append(o.sorted, figures)
	}
	return o
}

// borders reports whether a group ends between a position and the one that a step came from.
func (o *odds) borders(position, step int) bool {
	_, starts := slices.BinarySearch(o.starts, max(position, position-step))
	return starts || position < 0 || position >= len(o.counted) || o.clues[o.counted[position]].Sign >= Unnamed
}

// chains returns the chains whose sums stand on one side of their parts.
func (o *odds) chains(step int) (chains []chain) {
	rows := len(o.counted)
	atBorder := float64(len(o.starts)) / float64(rows)
	linked := make([]bool, rows)
	for i := range rows {
		head := i
		if step < 0 {
			head = rows - 1 - i
		}
		if linked[head] {
			continue
		}
		c, closed := chain{expected: float64(rows)}, false
		for m := o.match(head, step); m.parts > 1 || m.parts == 1 && c.matches != nil; m = o.match(m.next(), step) {
			c.matches, c.expected, linked[m.head] = append(c.matches, m), c.expected*m.chance, true
			if closed = o.borders(m.next(), step); closed || linked[m.next()] {
				break
			}
		}
		// Without a border to end on, the last matches are as likely chance as part of the chain.
		for last := len(c.matches) - 1; !closed && last > 0 && c.matches[last].chance > askBelow; last-- {
			c.matches, c.expected = c.matches[:last], c.expected/c.matches[last].chance
		}
		opens := c.matches != nil && o.borders(head-step, -step)
		if opens && len(c.matches) == 1 && c.matches[0].parts == 2 {
			closed = false // in a group of three, a run can end nowhere else
		}
		for _, bordered := range []bool{opens, closed} {
			if bordered {
				c.expected *= atBorder
			}
		}
		if c.matches != nil {
			chains = append(chains, c)
		}
	}
	return chains
}

// match returns the least likely match of a row with the run on one side of it, or one without parts.
func (o *odds) match(head, step int) (best match) {
	row := o.counted[head]
	if sign := o.clues[row].Sign; sign == Work || o.sums[row].Own != 0 || o.vouched[head] && sign < Section {
		return best
	}
	for column, before := range o.before {
		figure, room := o.share(row, column), head
		if step > 0 {
			room = len(o.counted) - 1 - head
		}
		edge := head + max(step, 0)
		sum := func(parts int) float64 { return float64(step) * (before[edge+step*parts] - before[edge]) }
		parts := 1 + sort.Search(room, func(i int) bool { return sum(i+1) > figure || AddsUp(figure, sum(i+1), i+1) })
		if figure <= 0 || parts > room || !AddsUp(figure, sum(parts), parts) {
			continue
		}
		m := match{head: head, parts: parts, step: step}
		m.differs = o.fitRun(row, m.first(), m.first()+parts).differ > 0
		if m.chance = o.chanceOf(m, column); m.chance <= 1 && (parts > 1 || !m.differs) && (best.parts == 0 || m.chance < best.chance) {
			best = m
		}
	}
	return best
}

// chanceOf estimates how often a row that is no sum would match as well, given the column in which it does.
func (o *odds) chanceOf(m match, column int) float64 {
	const (
		against = 50.0 // how much rarer a true sum is that has a wrong figure, or takes in part of another group
		named   = 50.0 // how much more often a row that is named like a section is one
		fixed   = 12.0 // how much rarer a further column agrees, since the first has fixed the length of the run
	)
	row, first := o.counted[m.head], m.first()
	end, figure := first+m.parts, o.columns[column][row]
	if m.parts == 1 { // two equal rows show nothing, and may still be a link of a chain
		return 1
	}
	smaller, _ := slices.BinarySearch(o.sorted[column], figure)
	chance := (1 - float64(smaller)/float64(len(o.counted))) * o.hits(column, first, end)
	for other, figures := range o.columns {
		sum := o.before[other][end] - o.before[other][first]
		if filled(figures[row]) && figures[row] != figure && AddsUp(figures[row], sum, m.parts) {
			chance *= o.hits(other, first, end) / fixed
		}
	}
	sign := min(o.clues[row].Sign, Section)
	if chance *= o.signed[sign]; sign == Section && o.clues[o.counted[first]].Sign < Section {
		chance /= named
	}
	if m.differs {
		chance *= against
	}
	crosses := sort.SearchInts(o.starts, min(first, m.head)+1) < sort.SearchInts(o.starts, max(end, m.head+1))
	if crosses && !o.borders(m.next(), m.step) {
		chance *= against
	}
	return chance
}

// hits returns the chance that the running sum of figures like a run's lands on a given figure, and does not step
// over it. That is their common step over their mean: 1 for 4 and 4, and 1/6 for 5 and 7. The step is
// no finer than the rounding that a match allows.
func (o *odds) hits(column, first, end int) float64 {
	const sampled, hundredths = 20, 100
	step := 0
	for _, row := range o.counted[first:min(end, first+sampled)] {
		for rest := int(math.Round(math.Abs(o.share(row, column)) * hundredths)); rest != 0; {
			step, rest = rest, step%rest
		}
	}
	sum := math.Abs(o.before[column][end] - o.before[column][first])
	return min(1, max(float64(step)/hundredths, 2*rounding(sum, end-first))*float64(end-first)/sum)
}
