package offers

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/sheet"
	"precedent/internal/words"
)

// Field is one value of an offer that a page edits in place.
type Field struct {
	Label string // "the title", as it stands in "Set the title to …"
	Get   func() string
	Set   func(typed string) error
	Run   string // see offer.Change
	// LoggedAs names the field in the log, if the control has a name of its own.
	LoggedAs offer.FieldName
	// Summary words the change for the log, if "Set … to …" does not suit.
	Summary func() string
}

// Typed is what someone entered into a field.
type Typed struct {
	Value string
	Was   string // what the field held when they began
}

// Apply sets the field, which is a job's unless job is 0. It refuses if the field has changed since
// the typist saw it, so two tabs never overwrite each other.
func (f Field) Apply(job offer.JobID, name offer.FieldName, typed Typed) (offer.Change, error) {
	before := f.Get()
	if err := f.Set(typed.Value); err != nil {
		return offer.Change{}, err
	}
	after := f.Get()
	if after == before {
		return offer.Change{}, nil
	}
	if err := checkUnchanged(before, typed.Was); err != nil {
		return offer.Change{}, err
	}
	change := offer.Change{
		Summary: fmt.Sprintf("Set %s to %s", f.Label, words.Quoted(after)), Run: f.Run,
		Action: offer.ActionSet, Job: job, Field: cmp.Or(f.LoggedAs, name), Before: before, After: after,
	}
	if f.Summary != nil {
		change.Summary = f.Summary()
	} else if after == "" {
		change.Summary = "Cleared " + f.Label
	}
	return change, nil
}

func checkUnchanged(stored, seen string) error {
	switch {
	case history.Tidy(stored) == history.Tidy(seen):
		return nil
	case stored == "":
		return fault.New(fault.Conflict, "This was cleared elsewhere in the meantime.")
	case !strings.Contains(words.Quoted(stored), history.Tidy(stored)): // too long to quote; the page shows how
		return fault.New(fault.Conflict, "This was changed elsewhere in the meantime.")
	default:
		return fault.New(fault.Conflict, "This was changed elsewhere to %s in the meantime.", words.Quoted(stored))
	}
}

// nameField edits one line of text.
func nameField(label string, name *string) Field {
	return Field{Label: label, Get: func() string { return *name }, Set: func(typed string) error {
		*name = history.Tidy(typed)
		return nil
	}}
}

// textField edits text of several lines.
func textField(label string, text *string, tidy func(string) string) Field {
	return Field{Label: label, Get: func() string { return *text }, Set: func(typed string) error {
		*text = tidy(typed)
		return nil
	}}
}

// DateField edits a day, which may be left empty.
func DateField(label string, day *history.Date) Field {
	return Field{Label: label, Get: func() string { return day.String() }, Set: func(typed string) (err error) {
		if typed = history.Tidy(typed); typed == "" {
			*day = 0
		} else if *day, err = sheet.ParseDate(typed, sheet.AnyOrder); err != nil {
			return fault.New(fault.Invalid, "Type a day, such as 2027-03-31.")
		}
		return nil
	}}
}

// SwitchField edits a checkbox, which sends "on" or nothing.
func SwitchField(on *bool, whenOn, whenOff string) Field {
	return Field{
		Get: func() string { return words.If(*on, "on", "") },
		Set: func(typed string) error {
			*on = typed != ""
			return nil
		},
		Summary: func() string { return words.If(*on, whenOn, whenOff) },
	}
}

// required makes a field refuse to be left empty.
func required(field Field) Field {
	set := field.Set
	field.Set = func(typed string) error {
		if history.Tidy(typed) == "" {
			return fault.New(fault.Invalid, "This cannot be empty.")
		}
		return set(typed)
	}
	return field
}

// SetField changes one value of a draft: of a line if job is not 0, and else of the offer itself.
func (s *Offers) SetField(
	ctx context.Context, id offer.ID, job offer.JobID, name offer.FieldName, typed Typed,
) (*offer.Offer, error) {
	return s.Edit(ctx, id, func(o *offer.Offer) (offer.Change, error) {
		var field Field
		var err error
		if job == 0 {
			field, err = s.offerField(ctx, o, name)
		} else {
			field, err = s.jobField(ctx, o, job, name)
		}
		if err != nil {
			return offer.Change{}, err
		}
		return field.Apply(job, name, typed)
	})
}

// ErrNoSuchField refuses the name of a field that no page has.
var ErrNoSuchField = fault.New(fault.Invalid, "There is no such field.")
