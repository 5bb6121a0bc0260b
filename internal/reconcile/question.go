package reconcile

import (
	"fmt"
	"slices"
	"strings"

	"precedent/internal/fault"
	"precedent/internal/importer"
)

// Question is something that the rows cannot show, and on which it depends whether hours count once or twice.
type Question struct {
	File    int    // index among the request's batches
	Subject string // the project that it is about, if any
	Text    string
	Choices []Choice
}

// Choice is an answer, as an option of the import and its value.
type Choice struct {
	Option, Value string
	Label         string
}

// Answers lists the ways to answer, each written as its caller takes options.
func (q Question) Answers(write func(option, value string) string) string {
	answers := make([]string, len(q.Choices))
	for i, choice := range q.Choices {
		answers[i] = write(choice.Option, choice.Value)
	}
	return strings.Join(answers, " or ")
}

func (im *importing) ask(question Question) {
	asked := func(q Question) bool { return q.File == question.File && q.Text == question.Text }
	if !slices.ContainsFunc(im.Questions, asked) {
		im.Questions = append(im.Questions, question)
	}
}

// isSame returns the answer to whether a project of a file is the same work as another, and asks if there is none.
// Until then the two stay apart, so that no hour is lost.
func (im *importing) isSame(file int, answers *importer.Answers, subject, text string) bool {
	names := func(list []string) bool {
		return slices.ContainsFunc(list, func(name string) bool { return im.fold(name) == im.fold(subject) })
	}
	switch {
	case names(answers.Same):
		return true
	case names(answers.Distinct), slices.Contains(answers.Distinct, importer.All):
		return false
	case slices.Contains(answers.Same, importer.All):
		return true
	}
	im.ask(Question{File: file, Subject: subject, Text: text, Choices: []Choice{
		{importer.SameOption, subject, "It is the same work"},
		{importer.DistinctOption, subject, "It is other work"},
	}})
	return false
}

// Unanswered is the error of an import that has questions.
type Unanswered struct {
	Question Question // the first
	cause    error
}

func (u *Unanswered) Error() string { return u.cause.Error() }

func (u *Unanswered) Unwrap() error { return u.cause }

// Err returns an *Unanswered, which is also a fault, if the import of these batches has questions.
func (imported *Imported) Err(batches []importer.Batch) error {
	if len(imported.Questions) == 0 {
		return nil
	}
	first, more := imported.Questions[0], ""
	if others := len(imported.Questions) - 1; others > 0 {
		more = fmt.Sprintf(" (This is the first of %d questions.)", others+1)
	}
	return &Unanswered{first, fault.New(fault.Invalid, "%s: %s%s", batches[first.File].Name, first.Text, more)}
}
