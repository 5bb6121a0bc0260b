package document

import (
	"regexp"
	"strings"

	"github.com/shopspring/decimal"

	"precedent/internal/fault"
	"precedent/internal/price"
	"precedent/internal/words"
)

// MaxSteps is the most payment steps of an offer, and the most phases of its timeline.
const MaxSteps = 24

// maxStepName is the most characters in the name of either.
const maxStepName = 200

// PaymentStep is a share of the total, and when it is due.
type PaymentStep struct {
	Percent decimal.Decimal `json:"percent"`
	When    string          `json:"when"`
}

var (
	typedStep = regexp.MustCompile(`^(?:[-*•]\s+)?([\d.,]+)[\s\x{a0}\x{202f}]*%[\s:,–-]*(\S.*)$`)
	hundred   = decimal.NewFromInt(100)
)

// typedLines returns the lines of a short list that are not empty.
func typedLines(typed, what string) (lines []string, err error) {
	for line := range strings.Lines(typed) {
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		if lines = append(lines, line); len(lines) > MaxSteps || len([]rune(line)) > maxStepName {
			return nil, fault.New(fault.TooLarge, "There can be %d %s of %d characters each.",
				MaxSteps, what, maxStepName)
		}
	}
	return lines, nil
}

// ParsePayment reads one step a line, such as "30% with the order". An empty text has none.
func ParsePayment(typed string) ([]PaymentStep, error) {
	lines, err := typedLines(typed, "payment steps")
	var steps []PaymentStep
	var sum decimal.Decimal
	for _, line := range lines {
		parts := typedStep.FindStringSubmatch(line)
		if parts == nil {
			return nil,
				fault.New(fault.Invalid, "%s is no payment step. Write one a line, such as “30%% with the order”.",
					words.Quoted(line))
		}
		percent, err := price.ParsePercent(parts[1])
		if err != nil || !percent.Decimal.IsPositive() {
			return nil, fault.New(fault.Invalid, "%s needs a percentage above 0 and up to 100.", words.Quoted(line))
		}
		steps, sum = append(steps, PaymentStep{percent.Decimal, parts[2]}), sum.Add(percent.Decimal)
	}
	if len(steps) > 0 && !sum.Equal(hundred) {
		return nil, fault.New(fault.Invalid, "The payment steps add up to %s%%, and must add up to 100%%.", sum)
	}
	return steps, err
}

// TypedPayment writes steps as ParsePayment reads them.
func TypedPayment(steps []PaymentStep) string {
	lines := make([]string, len(steps))
	for i, step := range steps {
		lines[i] = step.Percent.String() + "% " + step.When
	}
	return strings.Join(lines, "\n")
}

// Instalments divides a quote's total among the steps. What is due up to each step is rounded, and not the step
// itself, so the amounts add up to the total exactly. They are whole coins if the total is, as with CHF 0.05.
func Instalments(steps []PaymentStep, q *price.Quote) []decimal.Decimal {
	unit := decimal.New(1, -q.Terms.Currency.Places())
	if coin := q.Terms.Rounding; coin.IsPositive() && coin.LessThan(decimal.NewFromInt(1)) {
		unit = coin
	}
	amounts := make([]decimal.Decimal, len(steps))
	var percent, paid decimal.Decimal
	for i, step := range steps {
		percent = percent.Add(step.Percent)
		due := q.Total.Mul(percent).DivRound(hundred.Mul(unit), 0).Mul(unit)
		amounts[i], paid = due.Sub(paid), due
	}
	return amounts
}
