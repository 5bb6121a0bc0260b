package store

import (
	"encoding/json"
	"fmt"

	"precedent/internal/history"
)

// counts is the condition on a staged table's rows, where ?1 is the history's revision.
const counts = ` since <= ?1 AND (until IS NULL OR until > ?1) `

// among is a list of values that is passed as one parameter, ?2, by list.
const among = ` IN (SELECT value FROM json_each(?2)) `

// list writes values as a JSON array.
func list[T ~int64 | ~string](values []T) string {
	text, _ := json.Marshal(append([]T{}, values...)) // numbers and strings always encode
	return string(text)
}

func days(dates []history.Date) []int64 {
	numbers := make([]int64, len(dates))
	for i, date := range dates {
		numbers[i] = int64(date)
	}
	return numbers
}

// hoursValue is hours as a column holds them.
func hoursValue(hours history.Hours) any {
	if !hours.Known {
		return nil
	}
	return hours.Value
}

// nullable is NULL for an ID of 0.
func nullable[T ~int64](id T) any {
	if id == 0 {
		return nil
	}
	return int64(id)
}

func attributesValue(attributes []history.Attribute) any {
	if len(attributes) == 0 {
		return nil
	}
	text, _ := json.Marshal(attributes) // strings always encode
	return string(text)
}

// The scanners below spare database/sql its reflection, which would take a third of the time to read a history.

type hoursColumn history.Hours

func hours(into *history.Hours) *hoursColumn { return (*hoursColumn)(into) }

func (h *hoursColumn) Scan(value any) error {
	h.Value, h.Known = value.(float64)
	return expect(h.Known || value == nil, value)
}

type numberColumn[T ~int64 | ~int32 | ~uint8] struct{ into *T }

func number[T ~int64 | ~int32 | ~uint8](into *T) numberColumn[T] { return numberColumn[T]{into} }

func (n numberColumn[T]) Scan(value any) error {
	stored, ok := value.(int64)
	*n.into = T(stored)
	return expect(ok || value == nil, value)
}

// texts lets equal texts share their memory, since a history repeats few of them very often.
type texts struct {
	known      map[string]string
	attributes map[string][]history.Attribute
}

func newTexts() *texts {
	return &texts{known: map[string]string{}, attributes: map[string][]history.Attribute{}}
}

type textColumn struct {
	*texts
	into *string
}

func (t *texts) text(into *string) textColumn { return textColumn{t, into} }

func (c textColumn) Scan(value any) error {
	text, ok := value.(string)
	if *c.into = c.known[text]; *c.into != text {
		*c.into, c.known[text] = text, text
	}
	return expect(ok || value == nil, value)
}

type attributesColumn struct {
	*texts
	into *[]history.Attribute
}

func (t *texts) list(into *[]history.Attribute) attributesColumn { return attributesColumn{t, into} }

func (c attributesColumn) Scan(value any) error {
	text, _ := value.(string)
	if *c.into = c.attributes[text]; *c.into != nil || text == "" {
		return nil
	}
	var decoded []history.Attribute
	err := json.Unmarshal([]byte(text), &decoded)
	*c.into = decoded[:len(decoded):len(decoded)] // shared, so no one may append to it in place
	c.attributes[text] = *c.into
	return err
}

func expect(ok bool, value any) error {
	if !ok {
		return fmt.Errorf("unexpected value of type %T", value)
	}
	return nil
}
