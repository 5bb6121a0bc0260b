package connections

import (
	"time"

	"precedent/internal/history"
	"precedent/internal/tracker"
)

// Status is how reading a tracker goes. It is stored as JSON.
type Status struct {
	Tried   time.Time `json:"tried,omitzero"`
	Worked  time.Time `json:"worked,omitzero"`   // when a pass last counted
	ReadAll time.Time `json:"read_all,omitzero"` // when one that read everything did
	Due     time.Time `json:"due,omitzero"`
	Failure string    `json:"failure,omitempty"` // why the last try failed

	Pass    *Pass    `json:"pass,omitempty"` // that does not count yet
	Answers []Answer `json:"answers,omitempty"`
	// These say what has changed since a pass last counted, and make the next one more careful.
	NewAddress bool `json:"new_address,omitempty"`
	NewRights  bool `json:"new_rights,omitempty"`

	Came Came `json:"came,omitzero"` // in the last pass that counted
}

// Pass is one reading of a tracker.
type Pass struct {
	Begun time.Time `json:"begun"`
	// Since is the first day that it set out to read. It goes on to read everything if something is missing.
	Since   history.Date   `json:"since,omitzero"`
	Cursor  tracker.Cursor `json:"cursor"`
	Rounds  int            `json:"rounds,omitempty"`  // how often it has read everything
	Records int            `json:"records,omitempty"` // in its pages so far
	Owner   tracker.Owner  `json:"owner"`
	Waits   Reason         `json:"waits,omitempty"`
}

// Reason is why a complete pass waits for an admin.
type Reason string

// The reasons. Their names are stored.
const (
	FirstLoad  Reason = "first-load"
	NewAddress Reason = "new-address"
	Losses     Reason = "losses"
	Questions  Reason = "questions"
)

// Waits returns why a pass waits for an admin, or "".
func (s *Status) Waits() Reason {
	if s.Pass == nil {
		return ""
	}
	return s.Pass.Waits
}

// Answer is what an admin has said to a question of the pass that waits, as an option of an import.
type Answer struct {
	Option string `json:"option"`
	Value  string `json:"value"`
}

// Came says what a tracker shows to the token.
type Came struct {
	Owner    tracker.Owner `json:"owner"`
	Projects int           `json:"projects"`
	People   []Share       `json:"people,omitempty"` // the most hours first
	// Withheld says that estimates were left out for lack of a right.
	Withheld bool `json:"withheld,omitempty"`
	// These no longer come, and stay in the history.
	KeptProjects []string `json:"kept_projects,omitempty"`
	KeptPeople   []Share  `json:"kept_people,omitempty"`
}

// Share is one person's time entries.
type Share struct {
	Name    string  `json:"name"`
	Entries int     `json:"entries"`
	Hours   float64 `json:"hours"`
}

// Sum adds shares up.
func Sum(shares []Share) (sum Share) {
	for _, share := range shares {
		sum.Entries += share.Entries
		sum.Hours += share.Hours
	}
	return sum
}

// Names lists whose shares they are.
func Names(shares []Share) (names []string) {
	for _, share := range shares {
		names = append(names, share.Name)
	}
	return names
}
