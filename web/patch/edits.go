package patch

import (
	"html"
	"slices"
	"strings"
)

// Edit changes one node. With a Name it sets or removes an attribute, with HTML it redraws an element, and otherwise
// it sets a text. The names are short, since one move of a slider makes thousands of edits.
type Edit struct {
	ID    string  `json:"i,omitempty"` // of the element that Path starts from; empty if that of the edit before
	Path  []int   `json:"p,omitempty"` // each step is a child node's number in the old drawing
	Name  string  `json:"n,omitempty"`
	Value *string `json:"v,omitempty"`
	HTML  string  `json:"h,omitempty"`
}

// Between returns the edits that turn one drawing into another of the same element.
func Between(old, fresh *Drawing) []Edit {
	c := comparison{edits: []Edit{}}
	c.node(old.root(), fresh.root(), address{}, false)
	for i := len(c.edits) - 1; i > 0; i-- {
		if c.edits[i].ID == c.edits[i-1].ID {
			c.edits[i].ID = ""
		}
	}
	return c.edits
}

type comparison struct{ edits []Edit }

type address struct {
	id   string
	path []int
}

func (c *comparison) add(at address, edit Edit) {
	edit.ID, edit.Path = html.UnescapeString(at.id), slices.Clone(at.path)
	c.edits = append(c.edits, edit)
}

func unescaped(text string) *string {
	text = html.UnescapeString(text)
	return &text
}

// node compares two nodes of one kind. It reports false for a part of an SVG that must be redrawn, which a browser
// can only read within the whole picture.
func (c *comparison) node(old, fresh place, at address, inSVG bool) bool {
	if old.whole() == fresh.whole() {
		return true
	}
	if fresh.startTag() == "" {
		c.add(at, Edit{Value: unescaped(fresh.whole())})
		return true
	}
	if id := old.id(); id != "" {
		at = address{id: id}
	}
	before := len(c.edits)
	c.attributes(old, fresh, at)
	if old.content() == fresh.content() || c.children(old, fresh, at, inSVG || fresh.name() == "svg") {
		return true
	}
	c.edits = c.edits[:before]
	if !inSVG {
		c.redraw(old, fresh, at)
	}
	return !inSVG
}

func (c *comparison) attributes(old, fresh place, at address) {
	if old.startTag() == fresh.startTag() {
		return
	}
	had, has := old.attributes(), fresh.attributes()
	for _, a := range has {
		if !slices.Contains(had, a) {
			c.add(at, Edit{Name: a.name, Value: unescaped(a.value)})
		}
	}
	for _, a := range had {
		if !slices.ContainsFunc(has, func(other attribute) bool { return other.name == a.name }) {
			c.add(at, Edit{Name: a.name})
		}
	}
}

// children compares child with child, and reports false if they are not the same ones. The content of a select or a
// textarea is its value, which is only ever redrawn.
func (c *comparison) children(old, fresh place, at address, inSVG bool) bool {
	had, has := old.children(), fresh.children()
	alike := func(a, b place) bool { return a.name() == b.name() && a.id() == b.id() }
	if name := fresh.name(); name == "select" || name == "textarea" || !slices.EqualFunc(had, has, alike) {
		return false
	}
	for i := range has {
		if !c.node(had[i], has[i], address{at.id, append(at.path, i)}, inSVG) {
			return false
		}
	}
	return true
}

// redraw sends an element whole. If all its children have IDs, as a list of jobs does, those that it had before are
// sent as empty marks of their places, and edited by themselves.
func (c *comparison) redraw(old, fresh place, at address) {
	had, has := old.children(), fresh.children()
	nameless := func(child place) bool { return child.id() == "" && strings.TrimSpace(child.whole()) != "" }
	if fresh.name() == "svg" || slices.ContainsFunc(had, nameless) || slices.ContainsFunc(has, nameless) {
		c.add(at, Edit{HTML: fresh.whole()})
		return
	}
	byID := map[string]place{}
	for _, child := range had {
		byID[child.id()] = child
	}
	var drawn strings.Builder
	for _, child := range has {
		earlier, kept := byID[child.id()]
		if !kept || child.id() == "" || earlier.name() != child.name() {
			drawn.WriteString(child.whole())
			continue
		}
		drawn.WriteString("<" + child.name() + ` id="` + child.id() + `" data-same>`)
		if !slices.Contains(voidElements, child.name()) {
			drawn.WriteString("</" + child.name() + ">")
		}
		c.node(earlier, child, at, false)
	}
	c.add(at, Edit{HTML: fresh.startTag() + drawn.String() + "</" + fresh.name() + ">"})
}
