package sheet

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/dustin/go-humanize"
	"pgregory.net/rapid"

	"precedent/internal/history"
)

func TestDurations(t *testing.T) {
	column := Durations{Unit: Hours, Week: Workweek{HoursPerDay: 6, DaysPerWeek: 4}}
	for text, want := range map[string]float64{
		"1.5": 1.5, "1,5": 1.5, ",5": 0.5, "0.125": 0.125, "2.000,0": 2000, "1'250.50": 1250.5, "1\u00a0250,5": 1250.5, "1.2E+2": 120, "−1": -1,
		"1:30": 1.5, "73:45": 73.75, "-0:30": -0.5, "01:00:36": 1.01, "18:00 min": 0.3, "1:30 h": 1.5, "45 sec": 0.0125,
		"1h 30m": 1.5, "6 h 45 m": 6.75, "1h30": 1.5, "2 Std.": 2, "0,5 Tag": 3, "2j": 12, "1w 1d": 30, "1mo": 96, "PT1H30M": 1.5,
	} {
		if got, err := column.Parse(text); err != nil || math.Abs(got-want) > 1e-12 {
			t.Errorf("%q: got %v (%v), want %v", text, got, err, want)
		}
	}
	for _, text := range []string{"", "h", "2-3", "2-3 h", "2h 3h", "1:5", "1:75", "1.2.3", "12,34,56", "1 2", "NaN", "Inf", "1e999", "0x10", "1_0", "5 €", "1h -5m", "1.250"} {
		if got, err := column.Parse(text); err == nil {
			t.Errorf("%q: got %v, want an error", text, got)
		}
	}
}

func TestDates(t *testing.T) {
	for _, text := range []string{"2024-03-12", "2024-03-12T23:15:00-08:00", "2024-3-12 14:33", "12.03.2024 15:15", "12.3.24", "12/Mar/24 3:15 PM", "12/Mär/24",
		"12 mars 2024", "Tuesday, March 12th, 2024", "45363", "45363.75", "20240312", "1710244800000"} {
		if got, err := ParseDate(text, AnyOrder); err != nil || got.String() != "2024-03-12" {
			t.Errorf("%q: got %v (%v)", text, got, err)
		}
	}
	for text, want := range map[string]error{"03/04/2024": ErrAmbiguous, "24-03-12": ErrAmbiguous, "2023-02-29": ErrUnreadable, "09.06.": ErrUnreadable, "soon": ErrUnreadable, "12": ErrUnreadable} {
		if _, err := ParseDate(text, AnyOrder); !errors.Is(err, want) {
			t.Errorf("%q: got %v, want %v", text, err, want)
		}
	}
}

func TestANumberIsReadRightOrCalledAmbiguous(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := float64(rapid.Int64Range(-1e10, 1e10).Draw(t, "thousandths")) / 1000
		style := rapid.SampledFrom([]string{",.", ".,", "'.", " ,"}).Draw(t, "style")
		text := strings.NewReplacer(",", style[:1], ".", style[1:]).Replace(humanize.Commaf(want))
		mark := map[byte]Mark{'.': Point, ',': Comma}[style[1]]
		if got, err := ParseNumber(text, mark); err != nil || got != want {
			t.Fatalf("%q with its mark: got %v (%v)", text, got, err)
		}
		if got, err := ParseNumber(text, MarkOf(text)); got != want && !errors.Is(err, ErrAmbiguous) {
			t.Fatalf("%q alone: got %v (%v)", text, got, err)
		}
	})
}

func TestADateIsReadRightOrCalledAmbiguous(t *testing.T) {
	layouts := map[string]Order{"02/01/2006": DayFirst, "1/2/06 3:04 PM": MonthFirst, "06-01-02": YearFirst, "2.1.2006": DayFirst, "Jan 2, 2006": AnyOrder, time.RFC3339: AnyOrder}
	rapid.Check(t, func(t *rapid.T) {
		want := history.NewDate(1990, 1, rapid.IntRange(1, 25000).Draw(t, "day"))
		for layout, order := range layouts {
			text := want.Time().Format(layout)
			if got, err := ParseDate(text, order); err != nil || got != want {
				t.Fatalf("%q in its order: got %v (%v)", text, got, err)
			}
			if got, err := ParseDate(text, OrdersOf(text)); got != want && !errors.Is(err, ErrAmbiguous) {
				t.Fatalf("%q alone: got %v (%v)", text, got, err)
			}
		}
	})
}

func TestSpellingsOfADurationAgree(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := rapid.IntRange(0, 100_000).Draw(t, "minutes")
		for _, text := range []string{fmt.Sprint(m * 60), fmt.Sprintf("%d:%02d", m/60, m%60), fmt.Sprintf("%d Min", m), fmt.Sprintf("%dd %dh %dm", m/480, m%480/60, m%60)} {
			if got, err := (Durations{Unit: Seconds}).Parse(text); err != nil || math.Abs(got*60-float64(m)) > 1e-6 {
				t.Fatalf("%q: got %v h (%v)", text, got, err)
			}
		}
	})
}

func FuzzParseNumber(f *testing.F) {
	f.Add("-1.250,5e1")
	f.Fuzz(func(t *testing.T, text string) {
		if number, err := ParseNumber(text, MarkOf(text)); err == nil && (math.IsNaN(number) || math.IsInf(number, 0)) {
			t.Errorf("%q gave %v", text, number)
		}
	})
}

func FuzzParseDuration(f *testing.F) {
	f.Add("1d 2,5h")
	f.Add("18:25.5 min")
	f.Fuzz(func(t *testing.T, text string) {
		if hours, err := ParseTyped(text, Workweek{}); err == nil && (!(hours >= 0) || math.IsInf(hours, 0)) {
			t.Errorf("%q gave %v", text, hours)
		}
	})
}

func FuzzParseDate(f *testing.F) {
	f.Add("28/nov./25 10:18")
	f.Add("3/4/24")
	f.Fuzz(func(t *testing.T, text string) {
		if day, err := ParseDate(text, OrdersOf(text)); err == nil && (day.Year() < firstYear || day.Year() > lastYear) {
			t.Errorf("%q gave %v", text, day)
		}
	})
}
