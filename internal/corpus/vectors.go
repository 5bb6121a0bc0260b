package corpus

import "math"

// Vectors compares the texts of a column by the cosine of their vectors, in which each distinct
// term stands at its idf, 1 + ln((1 + rows) / (1 + rows that have it)).
type Vectors struct {
	*Texts
	idf      []float32
	novelIDF float32
	scale    []float32
}

// Vector is a text that is ready to be compared.
type Vector struct {
	Text
	Scale float32 // 1 / the vector's length, or 0 without terms
}

func newVectors(texts *Texts) *Vectors {
	v := &Vectors{Texts: texts, idf: make([]float32, texts.TermCount()), scale: make([]float32, texts.Count())}
	for _, number := range v.Of {
		for term := range Distinct(v.Terms(number)) {
			v.idf[term]++
		}
	}
	idf := func(rows float32) float32 { return float32(1 + math.Log(float64(1+len(v.Of))/float64(1+rows))) }
	for term, rows := range v.idf {
		v.idf[term] = idf(rows)
	}
	v.novelIDF = idf(0)
	for number := range v.scale {
		v.scale[number] = v.scaleOf(Text{Terms: v.Terms(int32(number))})
	}
	return v
}

func (v *Vectors) scaleOf(text Text) float32 {
	squares := float32(text.Novel) * v.novelIDF * v.novelIDF
	for term := range Distinct(text.Terms) {
		squares += v.idf[term] * v.idf[term]
	}
	if squares == 0 {
		return 0
	}
	return float32(1 / math.Sqrt(float64(squares)))
}

// IDF returns a term's weight.
func (v *Vectors) IDF(term int32) float32 { return v.idf[term] }

// Vector prepares any text.
func (v *Vectors) Vector(text string) Vector {
	read := v.Read(text)
	return Vector{read, v.scaleOf(read)}
}

// Numbered prepares the column's text with this number.
func (v *Vectors) Numbered(number int32) Vector {
	return Vector{Text{Number: number, Terms: v.Terms(number)}, v.scale[number]}
}

// Cosine compares a text with the column's text of this number.
func (v *Vectors) Cosine(a *Vector, number int32) float32 {
	if a.Number == number && number != Blank {
		return 1
	}
	var dot float32
	others := v.Terms(number)
	for term := range Distinct(a.Terms) {
		for len(others) > 0 && others[0] < term {
			others = others[1:]
		}
		if len(others) > 0 && others[0] == term {
			dot += v.idf[term] * v.idf[term]
		}
	}
	return dot * a.Scale * v.scale[number]
}
