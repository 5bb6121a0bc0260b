package service

import (
	"strconv"
	"strings"

	"precedent/internal/history"
)

// ParseQuantity reads a typed quantity such as "90 pages" or "3 x". A count alone is of the unit given.
func ParseQuantity(typed, unit string) (history.Quantity, error) {
	typed = history.Tidy(typed)
	digits := numbers.FindString(typed)
	count, err := ParseCount(digits)
	if err != nil {
		return history.Quantity{}, history.ErrCount
	}
	if noun := strings.TrimSpace(typed[len(digits):]); noun != "" {
		unit, err = ParseUnit(noun)
	}
	return history.Quantity{Count: count, Unit: unit}, err
}

// ParseCount reads a count such as "90", "1,200", "1.200" or "2,5". A mark before three digits groups thousands.
func ParseCount(typed string) (float64, error) {
	if strings.Trim(typed, "0123456789") != "" {
		if numbers.FindString(typed) != typed {
			return 0, history.ErrCount
		}
		typed = strings.Replace(grouping.ReplaceAllString(typed, "$1"), ",", ".", 1)
	}
	count, err := strconv.ParseFloat(typed, 64)
	if err != nil || count <= 0 || count > history.MaxCount {
		return 0, history.ErrCount
	}
	return count, nil
}
