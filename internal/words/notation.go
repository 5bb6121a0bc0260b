package words

import (
	"strconv"
	"strings"

	"github.com/shopspring/decimal"
)

// Notation is a way of writing numbers.
type Notation struct{ Group, Mark string }

// English is the notation of the pages and commands.
var English = Notation{Group: ",", Mark: "."}

// Fixed writes an exact number with grouped thousands and this many decimals.
func (n Notation) Fixed(number decimal.Decimal, places int32) string {
	return withMinusSign(n.write(number.StringFixed(places)))
}

// Short writes an exact number with grouped thousands and no trailing zeros.
func (n Notation) Short(number decimal.Decimal) string {
	return withMinusSign(n.write(number.String()))
}

func withMinusSign(number string) string { return strings.Replace(number, "-", "−", 1) }

func (n Notation) float(value float64) string {
	return n.write(strconv.FormatFloat(value, 'f', -1, 64))
}

// write turns a plain number such as -1234.5 into the notation.
func (n Notation) write(plain string) string {
	var text strings.Builder
	plain, negative := strings.CutPrefix(plain, "-")
	if negative {
		text.WriteString("-")
	}
	whole, fraction, _ := strings.Cut(plain, ".")
	for i, digit := range whole {
		if i > 0 && (len(whole)-i)%3 == 0 {
			text.WriteString(n.Group)
		}
		text.WriteRune(digit)
	}
	if fraction != "" {
		text.WriteString(n.Mark + fraction)
	}
	return text.String()
}
