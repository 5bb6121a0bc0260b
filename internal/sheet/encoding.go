package sheet

import (
	"bufio"
	"bytes"
	"io"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"precedent/internal/fault"
)

var errNoText = fault.New(fault.Invalid,
	"this is not CSV, TSV or XLSX, or its text encoding is mixed; save it as XLSX or as CSV in UTF-8")

// Decode returns the text of a file as UTF-8, without a byte order mark.
func Decode(content []byte) ([]byte, error) {
	text, _, err := transform.Bytes(decoderFor(bytes.NewReader(content)), content)
	if err != nil || bytes.IndexByte(text, 0) >= 0 {
		return nil, errNoText
	}
	return text, nil
}

// decoderFor returns what turns a file into UTF-8. It fails where the file's encoding is mixed.
func decoderFor(file io.Reader) transform.Transformer {
	found, _, _ := charset.DetermineEncoding(nonASCIIRuns(bufio.NewReader(file)), "")
	return transform.Chain(unicode.BOMOverride(found.NewDecoder()), encoding.UTF8Validator)
}

// nonASCIIRuns returns the first bytes that tell encodings apart. DetermineEncoding looks at only 1,024 bytes,
// and would obey a <meta charset> in a ticket's text.
func nonASCIIRuns(file *bufio.Reader) []byte {
	const enough, looked = 1000, 1024
	var runs []byte
	for len(runs) <= looked {
		b, err := file.ReadByte()
		if err != nil || b < utf8.RuneSelf && len(runs) >= enough {
			break
		}
		if b >= utf8.RuneSelf {
			runs = append(runs, b)
		} else if len(runs) > 0 && runs[len(runs)-1] != ' ' {
			runs = append(runs, ' ')
		}
	}
	return append(runs, '\n')
}
