package recommend

import (
	"math"

	"precedent/internal/catalog"
)

// titles compares job titles by the cosine of their idf vectors.
type titles struct {
	*catalog.Texts
	idf      []float32
	novelIDF float32
	scale    []float32 // for each title, 1 / the length of its vector
}

// title is a job title with the scale of its vector.
type title struct {
	catalog.Text
	scale float32
}

func newTitles(c *catalog.Catalog) *titles {
	t := &titles{Texts: c.JobTitle, idf: make([]float32, c.JobTitle.TermCount()), scale: make([]float32, c.JobTitle.Count())}
	for _, number := range t.Of {
		for _, term := range t.Terms(number) {
			t.idf[term]++
		}
	}
	idf := func(jobs float32) float32 { return float32(1 + math.Log(float64(1+len(t.Of))/float64(1+jobs))) }
	for term, jobs := range t.idf {
		t.idf[term] = max(idf(jobs), 1)
	}
	t.novelIDF = idf(0)
	for number := range t.scale {
		t.scale[number] = t.scaleOf(t.Terms(int32(number)), 0)
	}
	return t
}

func (t *titles) scaleOf(terms []int32, novel int) float32 {
	squares := float32(novel) * t.novelIDF * t.novelIDF
	for i, term := range terms {
		if i == 0 || term != terms[i-1] {
			squares += t.idf[term] * t.idf[term]
		}
	}
	if squares == 0 {
		return 0
	}
	return float32(1 / math.Sqrt(float64(squares)))
}

func (t *titles) read(text string) title {
	read := t.Read(text)
	return title{read, t.scaleOf(read.Terms, read.Novel)}
}

func (t *titles) numbered(number int32) title {
	return title{catalog.Text{Number: number, Terms: t.Terms(number)}, t.scale[number]}
}

// cosine compares a title with the past title of this number.
func (t *titles) cosine(a *title, number int32) float32 {
	if a.Number == number && number != catalog.Blank {
		return 1
	}
	var dot float32
	others := t.Terms(number)
	for i, term := range a.Terms {
		for _, other := range others {
			if other == term && (i == 0 || term != a.Terms[i-1]) {
				dot += t.idf[term] * t.idf[term]
				break
			}
		}
	}
	return dot * a.scale * t.scale[number]
}
