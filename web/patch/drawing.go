// Package patch finds the edits that turn one drawing of a page's region into the next, so that a browser gets
// what has changed and nothing else. static/js/autosave_patch.js applies them.
package patch

import (
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/html"
)

// Drawing is HTML as templ writes it: every element is closed, and every attribute's value is quoted.
type Drawing struct {
	HTML  string
	nodes func() []node
}

// node is an element or a text, by its place in the HTML. Nodes stand in document order.
type node struct {
	start, inner, end int32 // where it begins, where its start tag ends, and where it ends; a text has no start tag
	next              int32 // the first node that is not within it
}

// NewDrawing returns a drawing of the element with an ID, which may be all of a page's HTML or a part of it.
func NewDrawing(page, id string) *Drawing {
	at := max(strings.Index(page, ` id="`+id+`"`), 0)
	d := &Drawing{HTML: page[max(strings.LastIndexByte(page[:at], '<'), 0):]}
	d.nodes = sync.OnceValue(d.parse)
	return d
}

var voidElements = []string{"input", "br", "hr", "img", "wbr", "col", "source"}

// parse reads up to the end of the first element. The library's tree would take four times as long to build.
func (d *Drawing) parse() []node {
	const bytesPerNode = 40
	nodes, open := make([]node, 0, len(d.HTML)/bytesPerNode), []int32(nil)
	tokens, at := html.NewTokenizer(strings.NewReader(d.HTML)), int32(0)
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		start, number := at, int32(len(nodes))
		at += int32(len(tokens.Raw()))
		switch kind {
		case html.EndTagToken:
			last := &nodes[open[len(open)-1]]
			last.end, last.next, open = at, number, open[:len(open)-1]
		case html.StartTagToken, html.SelfClosingTagToken:
			nodes = append(nodes, node{start, at, at, number + 1})
			if kind == html.StartTagToken && !slices.Contains(voidElements, tagName(d.HTML[start:at])) {
				open = append(open, number)
			}
		default:
			nodes = append(nodes, node{start, start, at, number + 1})
		}
		if len(open) == 0 {
			break
		}
	}
	return nodes
}

// place is one node of a drawing.
type place struct {
	html   string
	nodes  []node
	number int32
}

func (d *Drawing) root() place { return place{d.HTML, d.nodes(), 0} }

func (p place) whole() string { return p.html[p.nodes[p.number].start:p.nodes[p.number].end] }

// startTag is empty for a text.
func (p place) startTag() string { return p.html[p.nodes[p.number].start:p.nodes[p.number].inner] }

func (p place) content() string { return p.whole()[len(p.startTag()):] }

func (p place) name() string { return tagName(p.startTag()) }

func (p place) id() string {
	_, rest, _ := strings.Cut(p.startTag(), ` id="`) // a quote within a value is escaped
	id, _, _ := strings.Cut(rest, `"`)
	return id
}

func (p place) children() (children []place) {
	for child := p.number + 1; child < p.nodes[p.number].next; child = p.nodes[child].next {
		children = append(children, place{p.html, p.nodes, child})
	}
	return children
}

func tagName(startTag string) string {
	if end := strings.IndexAny(startTag, " />"); end > 0 {
		return startTag[1:end]
	}
	return ""
}

type attribute struct{ name, value string }

// attributes keeps the case of names, which the library's tokenizer does not, and which an SVG's viewBox needs.
func (p place) attributes() (list []attribute) {
	rest := strings.TrimRight(p.startTag(), "/>")[1+len(p.name()):]
	for rest = strings.TrimSpace(rest); rest != ""; rest = strings.TrimSpace(rest) {
		end := strings.IndexAny(rest+" ", "= ")
		a := attribute{name: rest[:end]}
		if rest = rest[end:]; len(rest) > 1 && rest[0] == '=' {
			a.value, rest, _ = strings.Cut(rest[2:], rest[1:2])
		}
		list = append(list, a)
	}
	return list
}
