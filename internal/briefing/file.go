package briefing

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"

	"github.com/jhillyerd/enmime/v2"

	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/sheet"
	"precedent/internal/words"
)

// MaxFileSize is the most bytes of a briefing's file. It leaves room for a mail's attachments, which are not read.
const MaxFileSize = 32 << 20

// Text returns the text in a file as one would paste it. Of a mail, that is its sender, date, subject and body,
// and the names of its attachments.
func Text(content []byte, isMail bool) (string, error) {
	if !isMail {
		text, err := sheet.Decode(content)
		if err != nil {
			return "", fault.New(fault.Invalid, "This is no plain text. Save it as .eml or .txt, or paste its text.")
		}
		return string(text), nil
	}
	mail, err := readMail(content)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	for _, name := range []string{"From", "Date", "Subject"} {
		if value := mail.GetHeader(name); value != "" {
			fmt.Fprintf(&text, "%s: %s\n", name, value)
		}
	}
	var attached []string
	for _, attachment := range mail.Attachments {
		attached = append(attached, cmp.Or(history.Tidy(attachment.FileName), "a file"))
	}
	if len(attached) > 0 {
		fmt.Fprintf(&text, "Attachments: %s (not read)\n", strings.Join(attached, ", "))
	}
	return text.String() + "\n" + mail.Text, nil
}

// mostTags bounds the HTML that is turned into text, which takes a hundred times its size in memory.
// It is two for each character of the longest briefing.
const mostTags = 100_000

func readMail(content []byte) (*enmime.Envelope, error) {
	unreadable := fault.New(fault.Invalid, "This mail has no text that can be read. Paste its text instead.")
	root, err := enmime.ReadParts(bytes.NewReader(content))
	if err != nil {
		return nil, unreadable
	}
	tooLong := root.DepthMatchFirst(func(part *enmime.Part) bool {
		return part.ContentType == "text/html" && part.Disposition != "attachment" &&
			bytes.Count(part.Content, []byte("<")) > mostTags
	}) != nil
	mail, err := enmime.NewParser(enmime.DisableTextConversion(tooLong)).EnvelopeFromPart(root)
	switch {
	case err == nil && strings.TrimSpace(mail.Text) != "":
		return mail, nil
	case tooLong:
		return nil, fault.New(fault.TooLarge,
			"This mail is HTML with more than %s tags. Paste the part that matters.", words.Number(mostTags))
	}
	return nil, unreadable
}

// IsMail reports whether a file's name is that of a saved mail.
func IsMail(name string) bool { return strings.HasSuffix(strings.ToLower(name), ".eml") }
