//go:build linux || darwin

package main

import (
	"archive/zip"
	"bufio"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"precedent/internal/history"
)

// invented is an endless CSV file: its header, and its row of any number.
type invented struct {
	header string
	row    func(i int) string
}

// prose returns invented words, so that no two notes are alike.
func prose(seed, words int) string {
	const letters = "etaoinshrdlucmfw"
	random := rand.New(rand.NewPCG(uint64(seed), 1))
	var text []byte
	for range words {
		word := uint64(1+random.IntN(5000)) * 0x9e3779b97f4a7c15
		for length := 2 + word>>61; length > 0; length, word = length-1, word>>4 {
			text = append(text, letters[word%16])
		}
		text = append(text, ' ')
	}
	return string(text[:len(text)-1])
}

func inventedDay(n int) history.Date { return history.NewDate(2010, 1, 1+n%5000) }

// The three kinds of large file. The shorter the rows, the more of them a file has, and the more memory it takes.
var (
	ticketRows = invented{
		"Summary,Issue key,Issue id,Issue Type,Status,Project key,Project name,Assignee,Created,Resolved,Description," +
			"Original Estimate,Time Spent" + strings.Repeat(",Custom field", 100),
		func(i int) string {
			p := i / 30
			return fmt.Sprintf("%s,P%d-%d,%d,Task,Done,P%[2]d,Site %[2]d,Person %[5]d,%s 09:00,%s 10:00,%q,%d,%d%s",
				prose(-i, 4), p, i%30+1, 10000+i, i%40, inventedDay(p), inventedDay(p)+20, prose(i, 150),
				3600*(1+i%9), 1800*(1+i%23), strings.Repeat(",,,,x", 25))
		},
	}
	entryRows = invented{
		"User,Email,Client,Project,Task,Description,Billable,Start date,Start time,End date,End time,Duration,Tags,Amount",
		func(i int) string {
			random := rand.New(rand.NewPCG(uint64(i), 2))
			day, hour, minutes := inventedDay(i/500), 8+2*(i%5), 15*(1+random.IntN(7))
			p := i/250 + random.IntN(100)
			return fmt.Sprintf("Person %d,person.%[1]d@agency.example,Customer %d,Project %d,Task %d,%s,Yes,"+
				"%s,%02d:00:00,%[6]s,%02[8]d:%02d:00,%02d:%02[9]d:00,,%[11]d.50", i%500/5, p%700, p, random.IntN(12),
				prose(i, 8), day, hour, hour+minutes/60, minutes%60, minutes/60, minutes)
		},
	}
	jobRows = invented{
		"project,title,customer,lead,date,finished,job,job_type,estimated_hours,actual_hours",
		func(i int) string {
			p, day := i/8, history.NewDate(2015, 1, i/8%3000)
			return fmt.Sprintf("P-%d,Site %[1]d,Customer %d,Lead %d,%s,%s,Screen number %d,Design,%d.5,%d.25",
				p, p%900, p%30, day, day+40, i, i%20, i%31)
		},
	}
)

// wideRows is a list of jobs with so many columns, nearly all of them figures that no import needs.
func wideRows(columns int) invented {
	line := func(start string, cell func(column int) string) string {
		cells := strings.Split(start, ",")
		for len(cells) < columns {
			cells = append(cells, cell(len(cells)))
		}
		return strings.Join(cells, ",")
	}
	return invented{
		line("Project,Job,Planned,Actual", func(column int) string { return fmt.Sprint("Field ", column) }),
		func(i int) string {
			return line(fmt.Sprintf("Site %d,Screen %d,%d.37,%d.21", i/8, i, 10+i%7, 10+i%9),
				func(column int) string { return fmt.Sprint(2000 + (i*column+column)%997) })
		},
	}
}

func (f invented) rows(count int) func(io.Writer) {
	return func(out io.Writer) {
		fmt.Fprintln(out, f.header)
		for i := range count {
			fmt.Fprintln(out, f.row(i))
		}
	}
}

// bytes writes as many rows as fit into a size, and fills it up with blank lines.
func (f invented) bytes(size int) func(io.Writer) {
	return func(out io.Writer) {
		left := size
		for i, line := 0, f.header; len(line) < left; i, line = i+1, f.row(i) {
			fmt.Fprintln(out, line)
			left -= len(line) + 1
		}
		fmt.Fprint(out, strings.Repeat("\n", left))
	}
}

// workbook writes rows as an XLSX file until its worksheet is about to pass a size. A cell may be a formula.
func (f invented) workbook(b *testing.B, rows, size int) func(io.Writer) {
	const (
		schemas  = "http://schemas.openxmlformats.org/"
		relation = `<Relationships xmlns="` + schemas + `package/2006/relationships"><Relationship Id="r" Type="` +
			schemas + `officeDocument/2006/relationships/%s" Target="%s"/></Relationships>`
	)
	return func(out io.Writer) {
		archive := zip.NewWriter(out)
		part := func(name string) io.Writer {
			content, err := archive.Create(name)
			noError(b, err)
			return content
		}
		fmt.Fprint(part("[Content_Types].xml"), `<Types xmlns="`+schemas+`package/2006/content-types"/>`)
		fmt.Fprintf(part("_rels/.rels"), relation, "officeDocument", "xl/workbook.xml")
		fmt.Fprintf(part("xl/_rels/workbook.xml.rels"), relation, "worksheet", "worksheets/sheet1.xml")
		fmt.Fprint(part("xl/workbook.xml"), `<workbook xmlns="`+schemas+`spreadsheetml/2006/main" xmlns:r="`+schemas+
			`officeDocument/2006/relationships"><sheets><sheet name="Hours" sheetId="1" r:id="r"/></sheets></workbook>`)
		worksheet, left := part("xl/worksheets/sheet1.xml"), size
		fmt.Fprint(worksheet, `<worksheet xmlns="`+schemas+`spreadsheetml/2006/main"><sheetData>`)
		for i, line := 0, f.header; i <= rows; i, line = i+1, f.row(i) {
			row := fmt.Appendf(nil, `<row r="%d">`, i+1)
			for cell := range strings.SplitSeq(line, ",") {
				if formula, is := strings.CutPrefix(cell, "="); is {
					row = fmt.Appendf(row, `<c><f>%s</f></c>`, formula)
				} else {
					row = fmt.Appendf(row, `<c s="0" t="str"><v>%s</v></c>`, cell)
				}
			}
			if left -= len(row) + len("</row>"); left < 0 {
				break
			}
			fmt.Fprintf(worksheet, "%s</row>", row)
		}
		fmt.Fprint(worksheet, `</sheetData></worksheet>`)
		noError(b, archive.Close())
	}
}

// writtenFile writes straight to disk, since a child's peak memory counts from its parent's.
func writtenFile(b *testing.B, write func(io.Writer)) string {
	file, err := os.CreateTemp(b.TempDir(), "*.csv")
	noError(b, err)
	buffered := bufio.NewWriter(file)
	write(buffered)
	noError(b, errors.Join(buffered.Flush(), file.Close()))
	return file.Name()
}
