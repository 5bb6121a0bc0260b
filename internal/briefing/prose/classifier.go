package prose

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"precedent/data/stances"
)

// chances are how likely a sentence is to have each label.
type chances [stances.Labels]float64

// classifier is a multinomial logistic regression that tells wishes from refusals and from other talk. People refuse
// in too many ways for a list of phrases, but the lists' verdict is among its features, with words and pairs of words.
// It has no intercept, so a bare name is as likely to be one thing as another.
type classifier struct {
	features map[string]int
	weights  [][stances.Labels]float64 // by feature
}

type example struct {
	features []int
	label    stances.Label
}

// train fits a classifier by stochastic gradient descent. Its order is seeded, so it always comes out the same.
func train(sentences [stances.Labels][]string, split Splitter) *classifier {
	const epochs, rate, decay = 15, 0.15, 0.002
	c := &classifier{features: map[string]int{}}
	var examples []example
	for label, texts := range sentences {
		for _, text := range texts {
			s := Sentence{Clauses: clausesOf(strings.ReplaceAll(text, "_", "thing"), split)}
			judgeClauses(&s)
			examples = append(examples, example{c.number(featuresOf(s.Clauses)), stances.Label(label)})
		}
	}
	random := rand.New(rand.NewPCG(1, 1))
	for epoch := range epochs {
		step := rate / math.Sqrt(float64(epoch+1))
		for _, i := range random.Perm(len(examples)) {
			gradient := c.predict(examples[i].features)
			gradient[examples[i].label]--
			for _, feature := range examples[i].features {
				for label := range gradient {
					c.weights[feature][label] -= step * (gradient[label] + decay*c.weights[feature][label])
				}
			}
		}
	}
	return c
}

func (c *classifier) number(features []string) (numbers []int) {
	for _, feature := range features {
		if _, known := c.features[feature]; !known {
			c.features[feature], c.weights = len(c.weights), append(c.weights, chances{})
		}
		numbers = append(numbers, c.features[feature])
	}
	return numbers
}

// featuresOf returns the distinct features of some clauses that have been judged by the lists.
func featuresOf(clauses []Clause) (features []string) {
	const root = 5 // letters, which stand for a word in all its forms
	for _, clause := range clauses {
		if clause.Stance != Mentioned {
			features = append(features, "#"+strconv.Itoa(int(clause.Stance)))
		}
		before := "^"
		for _, word := range clause.Words {
			if word != "thing" {
				features = append(features, word, word[:min(len(word), root)]+"*", before+" "+word)
			}
			before = word
		}
	}
	slices.Sort(features)
	return slices.Compact(features)
}

// predict returns the softmax of the features' weights.
func (c *classifier) predict(features []int) (p chances) {
	for _, feature := range features {
		for label, weight := range c.weights[feature] {
			p[label] += weight
		}
	}
	highest, sum := slices.Max(p[:]), 0.0
	for label := range p {
		p[label] = math.Exp(p[label] - highest)
		sum += p[label]
	}
	for label := range p {
		p[label] /= sum
	}
	return p
}

func (c *classifier) classify(clauses []Clause) chances {
	var known []int
	for _, feature := range featuresOf(clauses) {
		if number, found := c.features[feature]; found {
			known = append(known, number)
		}
	}
	return c.predict(known)
}

// review corrects the stances of a sentence where the classifier is sure. It takes the parts before and after a "but"
// one by one.
func (c *classifier) review(s *Sentence) {
	for first := 0; first < len(s.Clauses); {
		end := first + 1
		for end < len(s.Clauses) && !s.Clauses[end].Turns {
			end++
		}
		p := c.classify(s.Clauses[first:end])
		for i := first; i < end; i++ {
			clause := &s.Clauses[i]
			clause.Wish = p[stances.Wanted]
			if !s.Item || len(s.Clauses) > 1 || !clause.isBareName() { // a name in a list goes by its heading
				clause.Stance = reviewed(clause.Stance, p)
			}
		}
		first = end
	}
}

func reviewed(stance Stance, p chances) Stance {
	const sure, wished, likely, unlikely = 0.9, 0.7, 0.6, 0.2
	switch refused := p[stances.Refused]; {
	case stance == NiceToHave:
	case refused >= sure, refused >= likely && stance == Negated:
		return Refused
	case refused >= likely && (stance == Mentioned || stance == Background):
		return Negated
	case refused < unlikely && stance == Negated:
		return Mentioned
	case refused < unlikely && stance == Refused:
		return Negated
	case p[stances.Wanted] >= wished && stance == Mentioned:
		return Wanted
	}
	return stance
}
