package sheet

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"strings"

	"github.com/xuri/excelize/v2"
)

// markup is a worksheet's formulas and merged cells.
type markup struct {
	formulas []formulaCell
	merges   []string
}

type formulaCell struct {
	place
	text        string // empty in a copy
	sharedIndex string
	saved       bool // with its value
}

// readMarkup streams a worksheet's XML, since excelize gives its markup only by loading the worksheet whole.
func (b *workbook) readMarkup(ctx context.Context, sheet string) (found markup, _ error) {
	content := b.part(b.pathOf(sheet))
	if !bytes.Contains(content, []byte("f>")) && !bytes.Contains(content, []byte("mergeCell ")) {
		return found, nil
	}
	decoder := xml.NewDecoder(bytes.NewReader(content))
	decoder.CharsetReader = b.file.CharsetReader
	var (
		cell    place
		inCell  bool
		isText  bool         // the cell's value, which may then be empty
		formula *formulaCell // the cell's
		within  string
	)
	for ctx.Err() == nil {
		token, err := decoder.RawToken()
		if errors.Is(err, io.EOF) {
			return found, nil
		}
		if err != nil {
			return found, errDamaged
		}
		if end, ok := token.(xml.EndElement); ok && end.Name.Local == "c" {
			inCell, formula = false, nil
		}
		if text, ok := token.(xml.CharData); ok && formula != nil {
			if formula.saved = formula.saved || within == "v"; within == "f" {
				formula.text += string(text)
			}
			continue
		}
		element, _ := token.(xml.StartElement)
		// A row or a cell without a reference follows the last one.
		switch within = element.Name.Local; within {
		case "row":
			cell = place{line: max(whole(attribute(element, "r")), cell.line+1), column: -1}
		case "c":
			cell.column, inCell, isText = cell.column+1, true, attribute(element, "t") == "str"
			if column, _, err := excelize.CellNameToCoordinates(attribute(element, "r")); err == nil {
				cell.column = column - 1
			}
		case "f":
			if inCell { // any other is a rule for the look or the choices of cells
				found.formulas = append(found.formulas, formulaCell{place: cell, sharedIndex: attribute(element, "si")})
				formula = &found.formulas[len(found.formulas)-1]
			}
		case "v", "is":
			if formula != nil && (isText || within == "is") {
				formula.saved = true
			}
		case "mergeCell":
			found.merges = append(found.merges, attribute(element, "ref"))
		}
	}
	return found, ctx.Err()
}

func attribute(element xml.StartElement, name string) string {
	for _, attr := range element.Attr {
		if attr.Name.Local == name {
			return attr.Value
		}
	}
	return ""
}

func (b *workbook) part(name string) []byte {
	stored, _ := b.file.Pkg.Load(name)
	content, _ := stored.([]byte)
	return content
}

// relationship leads from one part of a workbook to another, as in ECMA-376, part 2.
type relationship struct {
	ID     string `xml:"Id,attr"`
	Type   string `xml:"Type,attr"`
	Target string `xml:"Target,attr"`
}

// pathOf returns the name of the part that holds a worksheet.
func (b *workbook) pathOf(name string) string {
	book := b.related("", func(r relationship) bool { return strings.HasSuffix(r.Type, "/officeDocument") })
	for _, listed := range b.file.WorkBook.Sheets.Sheet {
		if listed.Name == name {
			return b.related(book, func(r relationship) bool { return r.ID == listed.ID })
		}
	}
	return ""
}

// related returns the part that a wanted relationship of another leads to, or "".
func (b *workbook) related(from string, wanted func(relationship) bool) string {
	folder, name := path.Split(from)
	var list struct{ Relationship []relationship }
	_ = xml.Unmarshal(b.part(folder+"_rels/"+name+".rels"), &list) // excelize has read the same to find the rows
	for _, r := range list.Relationship {
		if target := strings.ReplaceAll(r.Target, `\`, "/"); wanted(r) && path.IsAbs(target) {
			return target[1:]
		} else if wanted(r) {
			return path.Join(folder, target)
		}
	}
	return ""
}
