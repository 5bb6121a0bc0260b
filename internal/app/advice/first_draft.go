package advice

import (
	"precedent/internal/briefing"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/recommend"
)

// FirstDraft is what is made of a briefing, as the command line and the API give it.
// What the briefing does not say is empty or null.
type FirstDraft struct {
	Title       string        `json:"title"`
	Customer    string        `json:"customer"`
	Contact     string        `json:"contact"`
	Language    string        `json:"language"`
	Budget      *float64      `json:"budget"`
	Currency    string        `json:"currency"`
	BudgetGross bool          `json:"budget_includes_vat"`
	Deadline    *history.Date `json:"deadline"`

	Similar   []DraftedProject `json:"similar"`
	Jobs      []DraftedJob     `json:"jobs"`
	RuledOut  []RuledOutJob    `json:"ruled_out"`
	Unmatched []string         `json:"unmatched"`
}

// DraftedProject is one of the similar projects by which a draft is made.
type DraftedProject struct {
	Project string `json:"project"`
	Title   string `json:"title"`
}

// DraftedJob is a job that the briefing asks for in a sentence or, without one, that such projects usually have.
type DraftedJob struct {
	Job      string         `json:"job"`
	JobType  string         `json:"job_type"`
	Text     string         `json:"text"`
	Priority offer.Priority `json:"priority"`
	Sentence string         `json:"sentence"`
	Projects int            `json:"projects"` // how many of the similar ones had it
	Quantity *float64       `json:"quantity"`
	Unit     string         `json:"unit"`
	P10      history.Hours  `json:"p10"`
	P50      history.Hours  `json:"p50"`
	P90      history.Hours  `json:"p90"`
}

// RuledOutJob is a job that the briefing does not want.
type RuledOutJob struct {
	Job      string `json:"job"`
	Sentence string `json:"sentence"`
}

// newFirstDraft takes a proposal, or nil, for each of the offer's jobs.
func newFirstDraft(reading *briefing.Reading, o *offer.Offer, proposals []*recommend.Proposal) *FirstDraft {
	d := &FirstDraft{
		Title: o.Title, Customer: o.Customer, Contact: o.Contact, Language: reading.Text.Language,
		Similar: []DraftedProject{}, Jobs: []DraftedJob{}, RuledOut: []RuledOutJob{}, Unmatched: []string{},
	}
	if budget := reading.Budget; budget != nil {
		d.Budget, d.Currency, d.BudgetGross = &budget.Amount, budget.Currency, budget.Gross
	}
	if reading.Deadline != nil {
		d.Deadline = &reading.Deadline.Day
	}
	for _, project := range reading.Similar {
		d.Similar = append(d.Similar, DraftedProject{project.Key, project.Title})
	}
	for i := range o.Jobs {
		job := draftedJob(&o.Jobs[i], proposals[i])
		job.Text, job.Projects = reading.Jobs[i].Text.In(d.Language), reading.Jobs[i].Having
		d.Jobs = append(d.Jobs, job)
	}
	for _, job := range reading.RuledOut {
		d.RuledOut = append(d.RuledOut, RuledOutJob{job.Title, job.Sentence.Text})
	}
	for _, request := range reading.Requests {
		d.Unmatched = append(d.Unmatched, request.Sentence.Text)
	}
	return d
}

func draftedJob(line *offer.Job, proposal *recommend.Proposal) DraftedJob {
	job := DraftedJob{Job: line.Title, JobType: line.Type, Priority: line.Priority, Sentence: line.Drafted.Sentence}
	if line.Quantity.Known() {
		job.Quantity, job.Unit = &line.Quantity.Count, line.Quantity.Unit
	}
	hours := recommendedJob(&recommend.DraftJob{}, proposal)
	job.P10, job.P50, job.P90 = hours.P10, hours.P50, hours.P90
	return job
}
