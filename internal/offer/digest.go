package offer

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
)

// Digest is a short record of what someone had before them when they decided. It is enough to say later what has
// changed, and small enough to travel in a form. Approvals store one, so its field names are part of the format.
type Digest []Fact

// Fact is one thing in a digest.
type Fact struct {
	Key   string `json:"key"`             // the same in every digest
	Name  string `json:"name"`            // as it starts a sentence: "The total"
	Value string `json:"value,omitempty"` // if it is short enough to quote
	Hash  string `json:"hash,omitempty"`  // of what is not
}

// Hash stands for texts that are too long to quote.
func Hash(texts ...string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", texts))
	return hex.EncodeToString(sum[:8])
}

// Changes returns a sentence for each fact that is different in a later digest.
func (d Digest) Changes(later Digest) (sentences []string) {
	for _, is := range later {
		switch was, found := d.fact(is.Key); {
		case !found:
			sentences = append(sentences, is.Name+" was added.")
		case was.Value != is.Value && was.Value != "" && is.Value != "":
			sentences = append(sentences, fmt.Sprintf("%s was %s and is %s now.", is.Name, was.Value, is.Value))
		case was.Value != is.Value || was.Hash != is.Hash:
			sentences = append(sentences, is.Name+" has changed.")
		}
	}
	for _, was := range d {
		if _, found := later.fact(was.Key); !found {
			sentences = append(sentences, was.Name+" was removed.")
		}
	}
	return sentences
}

func (d Digest) fact(key string) (_ Fact, found bool) {
	if i := slices.IndexFunc(d, func(f Fact) bool { return f.Key == key }); i >= 0 {
		return d[i], true
	}
	return Fact{}, false
}

// TotalKey is the key of the fact that holds the total.
const TotalKey = "total"

// Total returns the amount that the digest was made at, or "" if the offer had none.
func (d Digest) Total() string {
	total, _ := d.fact(TotalKey)
	return total.Value
}
