package sheet

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"strings"

	"github.com/xuri/excelize/v2"
)

// readMarkup finds a worksheet's merged cells and the formulas that add up a column. Excelize gives these only by
// loading the worksheet whole, so its XML is streamed instead, and they are read at any size.
func (b *workbook) readMarkup(s *Sheet) error {
	content := b.part(b.pathOf(s.Name))
	if !bytes.Contains(content, []byte("f>")) && !bytes.Contains(content, []byte("mergeCell ")) {
		return nil
	}
	decoder, formulas := xml.NewDecoder(bytes.NewReader(content)), newFormulaReader(s)
	decoder.CharsetReader = b.file.CharsetReader
	var cell place
	var merges []string
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return b.fillMerged(s, merges)
		}
		if err != nil {
			return errDamaged
		}
		// A row or a cell without a reference follows the last one.
		switch element, _ := token.(xml.StartElement); element.Name.Local {
		case "row":
			cell = place{line: max(whole(attribute(element, "r")), cell.line+1), column: -1}
		case "c":
			cell.column++
			if column, _, err := excelize.CellNameToCoordinates(attribute(element, "r")); err == nil {
				cell.column = column - 1
			}
		case "f":
			var formula string
			if decoder.DecodeElement(&formula, &element) != nil {
				return errDamaged
			}
			formulas.note(cell, formula, attribute(element, "si"))
		case "mergeCell":
			merges = append(merges, attribute(element, "ref"))
		}
	}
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
