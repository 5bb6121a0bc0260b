package tracker

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"precedent/internal/history"
)

const secondsPerHour = 3600

// id is an ID that a reply gives as a number or as a string.
type id string

func (i *id) UnmarshalJSON(text []byte) error {
	if text[0] == '"' || string(text) == "null" {
		return json.Unmarshal(text, (*string)(i))
	}
	return json.Unmarshal(text, (*json.Number)(i))
}

// ref is how a reply names another record.
type ref struct {
	ID   id     `json:"id"`
	Name string `json:"name"`
}

func (r ref) person() Person { return Person{ID: string(r.ID), Name: r.Name} }

// user is a person with the name in two parts.
type user struct {
	ID    id     `json:"id"`
	First string `json:"firstname"`
	Last  string `json:"lastname"`
}

func (u user) person() Person {
	return Person{ID: string(u.ID), Name: strings.TrimSpace(u.First + " " + u.Last)}
}

// moment is a day, or a timestamp as the clock at its own offset shows it.
type moment struct {
	day   history.Date
	start string // empty for midnight, which tools write when the time is unknown
}

func (m *moment) UnmarshalText(text []byte) error {
	const clock = "15:04"
	day, rest, _ := strings.Cut(string(text), "T")
	if err := m.day.UnmarshalText([]byte(day)); err != nil || len(rest) < len(clock) {
		return err
	}
	at, err := time.Parse(clock, rest[:len(clock)])
	if at.Hour()+at.Minute() > 0 {
		m.start = fmt.Sprintf("%d:%02d", at.Hour(), at.Minute())
	}
	return err
}

// positive returns amount / perHour as hours. Tools write 0 for a figure that was never set.
func positive(amount, perHour float64) history.Hours {
	if amount <= 0 || perHour <= 0 {
		return history.Hours{}
	}
	return history.HoursOf(amount / perHour)
}

// assignment is the ID of a task that several projects may share, within one of them.
func assignment(project, task id) string { return string(project) + "/" + string(task) }
