package sales

import (
	"slices"
	"strings"

	"precedent/internal/app/offers"
	"precedent/internal/document"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/service"
	"precedent/internal/words"
)

// describeJobs gives the draft's lines their names, texts and quantities in its language.
func (next *draft) describeJobs(o *offer.Offer, services *service.Catalogue) {
	language := string(next.Language)
	next.usualJobTexts, next.Quantities = map[offer.JobID]string{}, map[offer.JobID]string{}
	named := map[string]bool{}
	for i := range o.Jobs {
		job, line := &o.Jobs[i], &next.Quote.Lines[i]
		if job.Kind == offer.Section {
			continue
		}
		if found := services.Find(job.Title); found != nil {
			next.usualJobTexts[job.ID] = found.Text.In(language)
			// Two jobs of one service must still be told apart.
			name := withRemarkOf(job.Title, next.nameOf(found, job.Title))
			if name != "" && !named[name] && !o.HasJob(name) {
				line.Title, named[name] = name, true
			}
		}
		line.Text = next.jobText(o, job)
		quantity := job.Quantity
		if !quantity.Known() {
			quantity = service.ReadQuantity(job.Title)
		}
		if quantity.Known() && service.ReadQuantity(line.Title) != quantity {
			next.Quantities[job.ID] = service.WriteQuantity(quantity, language)
		}
		for _, variant := range next.Quote.Variants {
			if its := variant.Quote.Line(job.ID); its != nil {
				its.Title, its.Text = line.Title, line.Text
				if count := job.Variants[variant.ID-1].Count; its.Reduced && count > 0 && count < quantity.Count {
					less := history.Quantity{Count: count, Unit: quantity.Unit}
					its.ReducedTo = service.WriteQuantity(less, language)
					its.Title = service.WithQuantity(line.Title, less, language)
				}
			}
		}
	}
}

// nameOf returns the catalogue's name for a job whose title is one of its service's wordings in another language, or
// is the service's title while the firm has a name of its own for customers. Any other title is the lead's, and stays.
func (next *draft) nameOf(found *service.Service, title string) string {
	language, folded := string(next.Language), history.Fold(service.WithoutQuantity(title))
	isTitle := func(wording string) bool { return history.Fold(wording) == folded }
	says := func(language document.Language) bool {
		return isTitle(found.Name.In(string(language))) ||
			found.Starter != nil && slices.ContainsFunc(found.Starter.Wordings.In(string(language)), isTitle)
	}
	listed := slices.ContainsFunc(found.Wordings, func(alias service.Alias) bool { return isTitle(alias.Text) })
	name := found.Name.In(language)
	switch {
	case isTitle(found.Title) && name != found.Found.Name.In(language):
		return name
	case says(next.Language):
		return ""
	case slices.ContainsFunc(document.Languages, says), listed && next.Language != next.defaults.firm.Language:
		return name
	}
	return ""
}

// withRemarkOf keeps a title's remark in brackets with the name that replaces it, since that limits what is offered.
func withRemarkOf(title, name string) string {
	_, remark, remarked := strings.Cut(service.WithoutQuantity(title), "(")
	if !remarked || name == "" || strings.Contains(name, "(") {
		return name
	}
	return name + " (" + remark
}

// CatalogueTexts returns how many of a draft's jobs have the catalogue's text.
func (s *Sending) CatalogueTexts() (count int) {
	for i, line := range s.Quote.Lines {
		if line.Text != s.Offer.Jobs[i].Text {
			count++
		}
	}
	return count
}

// jobText returns what the customer reads of a job: the lead's text, or else the catalogue's unless that was cleared.
func (next *draft) jobText(o *offer.Offer, job *offer.Job) string {
	if job.Text != "" || slices.Contains(o.Pricing.Letter.WithoutText, job.ID) {
		return job.Text
	}
	return next.usualJobTexts[job.ID]
}

// jobTextField edits that text. For as long as it equals the catalogue's, it follows the catalogue and the language.
func (next *draft) jobTextField(o *offer.Offer, id offer.JobID, name offer.FieldName) (offers.Field, error) {
	if name != offer.FieldText {
		return offers.Field{}, offers.ErrNoSuchField
	}
	job, err := o.Job(id)
	if err != nil {
		return offers.Field{}, err
	}
	usual, letter := next.usualJobTexts[id], &o.Pricing.Letter
	return offers.Field{
		Label: "the text of " + words.Quoted(job.Title),
		Get:   func() string { return next.jobText(o, job) },
		Set: func(typed string) error {
			text := offer.TidyText(typed)
			job.Text = words.If(text == usual, "", text)
			letter.WithoutText = slices.DeleteFunc(letter.WithoutText, func(other offer.JobID) bool {
				return other == id
			})
			if text == "" && usual != "" {
				letter.WithoutText = append(letter.WithoutText, id)
			}
			return nil
		},
	}, nil
}
