package search

import (
	"hash/fnv"
	"slices"
	"strconv"

	"github.com/blevesearch/bleve/v2/analysis"
	"github.com/blevesearch/bleve/v2/document"
	index "github.com/blevesearch/bleve_index_api"

	"precedent/internal/history"
)

// field is a part of a project that is searched, with the weight of a match in it.
type field struct {
	name   string
	weight uint16
}

var fields = [...]field{{"title", 4}, {"customer", 4}, {"jobs", 2}, {"other", 1}}

// content is the text of each field of one project.
type content [len(fields)][]byte

// contents returns a function that gives a project's content, which holds until its next call.
// A merged customer is there under both names.
func (l *Listing) contents() func(*history.Project) *content {
	customerName := l.rules.Customers.Namer()
	var text content
	return func(p *history.Project) *content {
		title, customer, jobs, other := text[0][:0], text[1][:0], text[2][:0], text[3][:0]
		title = appendLines(title, p.Name())
		customer = appendLines(customer, p.Customer, customerName(p.Customer))
		for i := range p.Jobs {
			jobs = appendLines(jobs, p.Jobs[i].Title)
			other = appendLines(other, p.Jobs[i].Type)
		}
		other = appendLines(other, p.Key, p.Contact, p.Lead, p.Lesson)
		for _, attribute := range p.Attributes {
			other = appendLines(other, attribute.Value)
		}
		text = content{title, customer, jobs, other}
		return &text
	}
}

func appendLines(text []byte, lines ...string) []byte {
	for i, line := range lines {
		if i == 0 || line != lines[i-1] {
			text = append(append(text, line...), '\n')
		}
	}
	return text
}

// documentID changes with the content, so comparing IDs shows what the index lacks and what is stale.
func (c *content) documentID(project history.ProjectID) string {
	hash := fnv.New64a()
	for _, text := range c {
		_, _ = hash.Write(text) // a hash never fails to write
		_, _ = hash.Write([]byte{0})
	}
	return strconv.FormatInt(int64(project), 36) + "." + strconv.FormatUint(hash.Sum64(), 36)
}

func (c *content) document(id string) *document.Document {
	doc := document.NewDocument(id)
	for i, field := range fields {
		doc.AddField(document.NewTextFieldCustom(field.name, nil, slices.Clone(c[i]),
			index.IndexField|index.SkipFreqNorm, plainAnalyzer{}))
	}
	return doc
}

// plainAnalyzer indexes words in their plain form. Stems, compounds and synonyms depend on the
// whole history and on the firm's rules, so they are applied to the query, and the index stays valid.
type plainAnalyzer struct{}

func (plainAnalyzer) Analyze(text []byte) analysis.TokenStream {
	var tokens analysis.TokenStream
	for _, word := range words(string(text)) {
		tokens = append(tokens, &analysis.Token{Term: []byte(plain(word))})
	}
	return tokens
}
