package words

import (
	"testing"

	"github.com/shopspring/decimal"

	"precedent/internal/history"
)

func TestFigures(t *testing.T) {
	for _, c := range [][2]string{
		{About(0.256), "0.26"}, {About(12.34), "12.3"}, {About(1234.5), "1,235"}, {About(-0.001), "0"},
		{Exact(7.254), "7.25"}, {Exact(-0.001), "0"}, {Typed(history.Hours{}), ""}, {Recorded(history.HoursOf(1200.5)), "1,200.5\u00a0h"},
		{Change(1.2), "+20%"}, {Change(0.75), "−25%"}, {Change(0.999), "±0%"},
		{Count(1, "job"), "1 job"}, {Count(1200, "job"), "1,200 jobs"},
		{Number(-1234567), "-1,234,567"}, {Percent(-0.123), "-12%"}, {FinePercent(0.35), "35.0%"},
		{Chance(0.004), "Under 1%"}, {Chance(0.5), "50%"}, {Chance(1), "Over 99%"},
		{Fixed(0.25, 3), "0.250"}, {Significant(2.9449, 3), "2.94"}, {PValue(0.0004), "<0.001"},
		{English.Fixed(decimal.New(-12345, -1), 2), "−1,234.50"},
		{Notation{Group: ".", Mark: ","}.Short(decimal.New(123450, -2)), "1.234,5"},
		{Day(history.NewDate(2024, 2, 29)), "29 Feb 2024"}, {Join("a", "", "b"), "a · b"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
