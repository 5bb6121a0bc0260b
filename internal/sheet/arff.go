package sheet

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"precedent/internal/fault"
)

// Relation is an ARFF file, Weka's format, as a sheet whose first row names the attributes.
type Relation struct {
	Sheet
	// Nominal names the attributes that are declared by a list of their values.
	Nominal []string
}

var startsARFF = regexp.MustCompile(`(?i)\A(\s*%[^\r\n]*[\r\n])*\s*@relation\s`)

// IsARFF reports whether text, after any comments, opens with ARFF's @relation.
func IsARFF(text []byte) bool { return startsARFF.Match(text) }

// arffReader holds what the lines so far have declared.
type arffReader struct {
	Relation
	budget
	header []string
	// values has the declared values of each nominal attribute, and nil for the others.
	values [][]string
	inData bool
}

var arffLineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// ParseARFF reads the text of an ARFF file, dense or sparse. Unknown values stay "?".
func ParseARFF(text []byte) (*Relation, error) {
	r, number := &arffReader{}, 0
	for line := range strings.Lines(arffLineEnds.Replace(string(text))) {
		number++
		if line = strings.TrimSpace(line); line == "" || line[0] == '%' {
			continue
		}
		read := r.declaration
		if r.inData {
			read = r.instance
		}
		if err := read(number, line); err != nil {
			return nil, err
		}
	}
	if !r.inData {
		return nil, fault.New(fault.Invalid, "the file has no @data line")
	}
	return &r.Relation, nil
}

func (r *arffReader) declaration(number int, line string) error {
	keyword, rest, _ := arffToken(line)
	switch strings.ToLower(keyword) {
	case "@relation":
		return nil
	case "@attribute":
		return r.attribute(number, rest)
	case "@data":
		if len(r.header) == 0 {
			return fault.New(fault.Invalid, "line %d: @data comes before any @attribute", number)
		}
		r.inData = true
		return r.add(&r.Sheet, number, slices.Clone(r.header))
	}
	return fault.New(fault.Invalid, "line %d: expected @attribute or @data, not %.40q; a comment must start with %%", number, line)
}

func (r *arffReader) attribute(number int, text string) error {
	name, kind, ok := arffToken(text)
	var values []string
	if list, nominal := strings.CutPrefix(kind, "{"); nominal && ok {
		values, ok = arffList(list)
		r.Nominal = append(r.Nominal, name)
	}
	if !ok || name == "" || kind == "" || strings.HasPrefix(strings.ToLower(kind), "relational") {
		return fault.New(fault.Invalid, "line %d: an @attribute needs a name and then numeric, string, date or {its values}", number)
	}
	r.header, r.values = append(r.header, name), append(r.values, values)
	return nil
}

func (r *arffReader) instance(number int, line string) error {
	if line[0] == '@' {
		return fault.New(fault.Invalid, "line %d: %.40q comes after @data, where only rows may stand", number, line)
	}
	list, sparse := strings.CutPrefix(line, "{")
	cells, ok := arffList(list)
	if sparse && ok {
		cells, ok = r.expand(cells)
	}
	switch {
	case !ok:
		return fault.New(fault.Invalid, "line %d: a quotation mark or an index of a sparse row is out of place", number)
	case len(cells) != len(r.header):
		return fault.New(fault.Invalid, "line %d has %d values, but %d attributes are declared", number, len(cells), len(r.header))
	}
	return r.add(&r.Sheet, number, cells)
}

// expand turns a sparse row's indexes and values into cells. What it omits is 0, or a nominal attribute's first value.
func (r *arffReader) expand(pairs []string) (cells []string, ok bool) {
	for _, values := range r.values {
		cells = append(cells, "0")
		if len(values) > 0 {
			cells[len(cells)-1] = values[0]
		}
	}
	for pair := range slices.Chunk(pairs, 2) {
		index, err := strconv.Atoi(pair[0])
		if err != nil || len(pair) < 2 || index < 0 || index >= len(cells) {
			return nil, false
		}
		cells[index] = pair[1]
	}
	return cells, true
}

// arffList reads values, divided by commas or white space, up to a comment, a brace or the end.
func arffList(text string) (values []string, ok bool) {
	for text = strings.TrimSpace(text); text != "" && !strings.ContainsRune("%{}", rune(text[0])); {
		var value string
		if value, text, ok = arffToken(text); !ok {
			return nil, false
		}
		values, text = append(values, value), strings.TrimSpace(strings.TrimPrefix(text, ","))
	}
	return values, true
}

var arffEscapes = map[byte]byte{'n': '\n', 'r': '\r', 't': '\t'}

// arffToken cuts a bare or quoted word off the start of text. It fails on a quotation that never ends.
func arffToken(text string) (token, rest string, ok bool) {
	if text == "" || text[0] != '\'' && text[0] != '"' {
		end := strings.IndexAny(text, " \t,%{}")
		if end < 0 {
			end = len(text)
		}
		return text[:end], strings.TrimSpace(text[end:]), true
	}
	var word []byte
	for i := 1; i < len(text); i++ {
		c := text[i]
		if c == text[0] {
			return string(word), strings.TrimSpace(text[i+1:]), true
		}
		if c == '\\' && i+1 < len(text) {
			i++
			if c = text[i]; arffEscapes[c] != 0 {
				c = arffEscapes[c]
			}
		}
		word = append(word, c)
	}
	return "", "", false
}
