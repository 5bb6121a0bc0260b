package service

// Place returns for each of a tracker's jobs the job of an offer that it is most likely a part of.
// Unlike in Pair, any number of guesses may fall on one job, and hours only choose between namesakes.
// A title that fits two of the offer's jobs equally well is only a guess.
func (c *Catalogue) Place(offered, tracked []Job) []Match {
	p := &pairing{catalogue: c, first: c.entries(offered)}
	matches := make([]Match, len(tracked))
	for j, job := range c.entries(tracked) {
		if matches[j] = p.placeByTitle(&job); matches[j].Reason == NoMatch {
			matches[j] = p.placeByClues(&job)
		}
	}
	return matches
}

// PlaceByTitle is Place without the guesses, which take most of the time.
func (c *Catalogue) PlaceByTitle(offered, tracked []Job) []Match {
	p := &pairing{catalogue: c, first: c.entries(offered)}
	matches := make([]Match, len(tracked))
	for j, job := range c.entries(tracked) {
		matches[j] = p.placeByTitle(&job)
	}
	return matches
}

func (p *pairing) placeByTitle(job *entry) Match {
	best := p.matchByTitle(job)
	for i := 0; i < len(p.first) && best.Reason.Sure(); i++ {
		if i != best.Index && p.titleReason(&p.first[i], job) == best.Reason {
			best.Reason = RelatedTitle
		}
	}
	return best
}

// placeByClues takes the job with the most related title, or else the only one of the same type.
// Between two that are equally related it does not toss a coin.
func (p *pairing) placeByClues(job *entry) Match {
	best, most := Match{Index: -1}, 0.0
	var ofType []int
	for i := range p.first {
		if shared := p.catalogue.titles.wordsShared(&p.first[i], job); shared > most {
			best, most = Match{i, RelatedTitle}, shared
		} else if shared == most {
			best = Match{Index: -1}
		}
		if job.jobType != "" && job.jobType == p.first[i].jobType {
			ofType = append(ofType, i)
		}
	}
	if best.Reason == NoMatch && len(ofType) == 1 {
		return Match{ofType[0], SameType}
	}
	return best
}
