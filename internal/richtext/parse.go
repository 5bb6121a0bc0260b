package richtext

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

var markdown = parser.NewParser(
	parser.WithBlockParsers(
		util.Prioritized(shallowLists{parser.NewListParser()}, 1),
		util.Prioritized(parser.NewListItemParser(), 2),
		util.Prioritized(anyIndent{parser.NewParagraphParser()}, 3),
	),
	parser.WithInlineParsers(util.Prioritized(onlyBold{parser.NewEmphasisParser()}, 1)),
)

// anyIndent keeps the indented lines that Markdown would take for code.
type anyIndent struct{ parser.BlockParser }

func (anyIndent) CanAcceptIndentedLine() bool { return true }

// shallowLists leaves a list that is deeper than MaxDepth as it was typed.
type shallowLists struct{ parser.BlockParser }

func (p shallowLists) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	if depthOf(parent) >= MaxDepth && parent.Kind() == ast.KindListItem {
		return nil, parser.NoChildren
	}
	return p.BlockParser.Open(parent, reader, pc)
}

// onlyBold takes two asterisks alone, so that "2*3*4" and "file_name" stay as they are.
type onlyBold struct{ parser.InlineParser }

func (p onlyBold) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	line, _ := block.PeekLine()
	if !bytes.HasPrefix(line, []byte("**")) || bytes.HasPrefix(line, []byte("***")) ||
		block.PrecendingCharacter() == '*' {
		return nil
	}
	return p.InlineParser.Parse(parent, block, pc)
}

func depthOf(node ast.Node) (depth int) {
	for ; node != nil; node = node.Parent() {
		if node.Kind() == ast.KindListItem {
			depth++
		}
	}
	return depth
}

// Parse reads a typed text.
func Parse(typed string) Text {
	// The parser counts a tab as several columns, which would put the positions of markers out.
	b := builder{source: []byte(strings.ReplaceAll(typed, "\t", "    "))}
	b.children(markdown.Parse(text.NewReader(b.source)))
	return b.lines
}

// builder turns Markdown's tree into lines.
type builder struct {
	source []byte
	lines  Text
	open   bool // the last line may go on
	bold   int  // how many pairs of asterisks are open
}

var (
	typedMarker = regexp.MustCompile(`^\s*(\d+[.)]|[-+*])`)
	bullets     = map[string]string{"-": "•", "*": "•"} // a plus may mean "plus", so it stays one
)

func (b *builder) children(parent ast.Node) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.ListItem:
			b.item(node)
		case *ast.Emphasis:
			b.bold++
			b.children(node)
			b.bold--
		case *ast.Text:
			b.text(node)
		default:
			if node.PreviousSibling() != nil || node.Kind() == ast.KindList {
				b.open = false
			}
			b.children(node)
		}
	}
}

func (b *builder) item(item *ast.ListItem) {
	// The parser would number a list anew, and terms refer to their clauses by number.
	marker := "•"
	if typed := typedMarker.FindSubmatch(b.source[item.Pos():]); typed != nil && bullets[string(typed[1])] == "" {
		marker = string(typed[1])
	}
	b.begin(item, item.Pos()).Marker = marker
	b.children(item)
	b.open = false
}

// begin adds a line that starts at an offset of the source.
func (b *builder) begin(node ast.Node, at int) *Line {
	before := b.source[:at]
	blank := before[len(bytes.TrimRight(before, " \r\n")):]
	gap := len(b.lines) > 0 && bytes.Count(blank, []byte("\n")) > 1
	b.lines, b.open = append(b.lines, Line{Gap: gap, Depth: depthOf(node)}), true
	return &b.lines[len(b.lines)-1]
}

func (b *builder) text(node *ast.Text) {
	if !b.open {
		b.begin(node, len(bytes.TrimRight(b.source[:node.Segment.Start], "*")))
	}
	span := Span{Text: string(b.source[node.Segment.Start:node.Segment.Stop]), Bold: b.bold > 0}
	if node.HardLineBreak() && b.source[node.Segment.Stop] == '\\' {
		span.Text += `\`
	}
	line := &b.lines[len(b.lines)-1]
	if last := len(line.Spans) - 1; last >= 0 && line.Spans[last].Bold == span.Bold {
		line.Spans[last].Text += span.Text
	} else if span.Text != "" {
		line.Spans = append(line.Spans, span)
	}
	b.open = !node.SoftLineBreak() && !node.HardLineBreak()
}
