package business

import (
	"cmp"
	"context"
	"math"

	"precedent/internal/app/sales"
	"precedent/internal/app/snapshot"
	"precedent/internal/curation"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/parallel"
	"precedent/internal/price"
)

// Margin sets the margin of closed offers at their budget against that at the hours worked. A row's Amount is what
// the price leaves for the firm's own work. Addenda are part of the offer that they amend.
type Margin struct {
	*Figure
	Lost, Gained float64 // by the offers that fell short of their quoted margin, and by the others
	When         []*Figure
	Worst        []Row   // those that lost the most of their margin
	NoCost       *Figure // closed, but without a cost rate for each job, or without an exchange rate
}

// Overruns are the hours that finished work took beyond its budget, and what they would have sold for.
type Overruns struct {
	*Figure
	Offers, Imported    *Figure // the two parts of it
	Services, Customers Chart
	Within              *Figure // the finished work that kept to its budget
	Unestimated         *Figure // imported projects whose few estimates cannot have been their budget
	Unpriced            bool    // some of the hours have no rate, and so add nothing to the amounts
}

// results is how the work went that was finished in a period.
type results struct {
	margin   Margin
	overruns Overruns
	figures  figures

	records             *snapshot.Records
	services, customers *breakdown
	service             func(title string) string
	card                func(customer string) func(jobType string) float64 // gives 0 where there is no rate
}

func newResults(records *snapshot.Records, rates *sales.RateList) *results {
	all := figures{}
	r := &results{figures: all, records: records}
	r.margin = Margin{
		Figure: all.of(Margins, "margin", "Margin of closed offers", ""),
		NoCost: all.of(Estimates, "no-cost", "Closed offers whose cost is not known", ""),
	}
	r.overruns = Overruns{
		Figure:      all.of(Unpaid, "unpaid", "Unpaid hours", ""),
		Offers:      all.of(Unpaid, "unpaid/offers", "Unpaid hours on closed offers", ""),
		Imported:    all.of(Unpaid, "unpaid/imported", "Unpaid hours on imported projects", ""),
		Within:      all.of(Savings, "within", "Finished within budget", ""),
		Unestimated: all.of(Estimates, "unestimated", "Imported projects that were mostly not estimated", ""),
	}
	r.services, r.customers = all.split(r.overruns.Figure, "service"), all.split(r.overruns.Figure, "customer")
	r.service = history.Memo(func(title string) string {
		if found := records.Catalogue().Find(title); found != nil {
			return found.Title
		}
		return cmp.Or(title, history.OtherWork)
	})
	r.card = history.Memo(func(customer string) func(string) float64 {
		card := rates.For(customer, records.Rules.Customers.Name)
		return history.Memo(func(jobType string) float64 {
			rate, _ := card.Price(jobType)
			return rate.Decimal.InexactFloat64()
		})
	})
	return r
}

func (s *Business) resultsOf(
	ctx context.Context, records *snapshot.Records, rates *sales.RateList, currency price.Currency, span Span,
) (*results, error) {
	register, err := s.offers.Register(ctx) // after the records, so it has every offer that they have as closed
	if err != nil {
		return nil, err
	}
	var summaries []*offer.Summary
	live := register.Live()
	offersOf := countOffers(live, records.Aliases)
	for _, o := range live {
		// Closing saves an offer, so its work cannot have ended after its last change.
		if hasOutcome(o) && history.DateOf(o.Changed) >= span.From {
			summaries = append(summaries, o)
		}
	}
	closed := make([]*closedOffer, len(summaries))
	err = parallel.Each(ctx, len(closed), func(ctx context.Context, i int) (err error) {
		closed[i], err = s.closedOffer(ctx, summaries[i], rates, records)
		return err
	})
	if err != nil {
		return nil, err
	}
	r := newResults(records, rates)
	for i, o := range summaries {
		if span.has(closed[i].finished) {
			r.addClosed(closed[i].outcome(o, records, offersOf, currency))
		}
	}
	for i := range records.Evidence {
		if project := &records.Evidence[i]; offersOf[project.ID] == 0 && span.has(project.Finished()) {
			r.addImported(project)
		}
	}
	r.arrange(span)
	return r, nil
}

func (r *results) addClosed(o Outcome) {
	if o.HasMargin {
		r.margin.add(o.Row)
		r.margin.Lost += max(o.Quoted-o.Realised, 0)
		r.margin.Gained += max(o.Realised-o.Quoted, 0)
	} else {
		r.margin.NoCost.add(Row{o.Subject, hoursOf(o.Budget, o.Worked)})
	}
	r.addOverrun(o.Subject, o.jobs, r.overruns.Offers)
}

func (r *results) addImported(project *history.Project) {
	tally := curation.TallyJobs(project.Jobs)
	if tally.Count == 0 {
		return
	}
	subject := &Subject{
		Project: project.ID, Title: project.Name(), Customer: project.Customer, Day: project.Finished(),
		Budget: offer.RoundHours(tally.Estimated), Worked: offer.RoundHours(tally.Actual),
	}
	// A forgotten job is unpaid work. But nobody forgets most of a project: there, only a few tickets got an estimate.
	if offer.RoundHours(tally.Unquoted-max(tally.Estimated, tally.Actual-tally.Unquoted)) > 0 {
		r.overruns.Unestimated.add(Row{subject, hoursOf(subject.Budget, subject.Worked)})
		return
	}
	r.addOverrun(subject, project.Jobs, r.overruns.Imported)
}

// addOverrun shares the hours beyond a budget among the jobs, by how far each went beyond its own plan:
//
//	a job's unpaid hours = (worked − budget) × its excess / the sum of the excesses
//
// So a reserve, and what other jobs saved, make up for each overrun in the same proportion.
func (r *results) addOverrun(subject *Subject, jobs []history.Job, part *Figure) {
	unpaid := offer.RoundHours(subject.Worked - subject.Budget)
	var excesses float64
	for i := range jobs {
		excesses += excess(&jobs[i])
	}
	if unpaid <= 0 || excesses == 0 {
		r.overruns.Within.add(Row{subject, hoursOf(subject.Budget, subject.Worked)})
		return
	}
	rateOf, whole := r.card(subject.Customer), Row{Subject: subject}
	var sofar float64
	for i := range jobs {
		job := &jobs[i]
		sofar += excess(job)
		// Rounding the running sum keeps the shares from drifting away from the whole.
		hours := offer.RoundHours(offer.RoundHours(unpaid*sofar/excesses) - whole.Hours)
		if hours == 0 {
			continue
		}
		share := Values{Hours: hours, Amount: math.Round(hours * rateOf(job.Type))}
		r.overruns.Unpriced = r.overruns.Unpriced || rateOf(job.Type) == 0
		whole.add(share)
		r.services.add(r.service(job.Title), Row{subject, share})
	}
	r.overruns.add(whole)
	part.add(whole)
	r.customers.add(cmp.Or(subject.Customer, "No customer named"), whole)
}

// excess returns the hours that a job took beyond its plan: all of them if it had none.
func excess(job *history.Job) float64 {
	if job.Caveat == history.Remainder {
		return 0
	}
	return max(job.Actual.Value-job.Estimated.Value, 0)
}

func (r *results) arrange(span Span) {
	const worst = 5
	m := &r.margin
	m.When = r.figures.overTime(m.Figure, span, firstDay(span.To, m.Figure))
	for _, row := range m.Ranked()[:min(worst, m.Count())] {
		if row.Realised < row.Quoted {
			m.Worst = append(m.Worst, row)
		}
	}
	r.overruns.Services, r.overruns.Customers = r.services.chart(), r.customers.chart()
}
