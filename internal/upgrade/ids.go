package upgrade

import (
	"hash/fnv"
	"math"
	"slices"
	"strconv"

	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/source"
)

// digest is the ID that format 1 gave to whatever these values named.
func digest(identity ...string) int64 {
	hash := fnv.New64a()
	for _, part := range identity {
		_, _ = hash.Write([]byte(part + "\x00")) // a hash never fails to write
	}
	return int64(hash.Sum64() >> 1)
}

func projectIDOf(o *offer.Offer) history.ProjectID {
	return history.ProjectID(digest(o.Outcome.ProjectKey))
}

func jobIDOf(o *offer.Offer, job *offer.Job) history.JobID {
	return history.JobID(digest("offer", strconv.FormatInt(int64(o.ID), 10), strconv.Itoa(int(job.ID))))
}

// twin is a project of format 1 with the same project as it is counted now.
type twin struct{ was, now *history.Project }

// findTwins matches projects by ever weaker signs.
func findTwins(old, counted []history.Project) (twins []twin) {
	type sign struct{ name, customer string }
	matched := map[*history.Project]bool{}
	for _, signOf := range []func(*history.Project) sign{
		func(p *history.Project) sign { return sign{p.Key, history.Fold(p.Customer)} },
		func(p *history.Project) sign { return sign{history.Fold(p.Name()), history.Fold(p.Customer)} },
		func(p *history.Project) sign { return sign{name: history.Fold(p.Key)} },
	} {
		waiting := map[sign][]*history.Project{}
		for i := range counted {
			if now := &counted[i]; !matched[now] {
				waiting[signOf(now)] = append(waiting[signOf(now)], now)
			}
		}
		for i := range old {
			was := &old[i]
			if likes := waiting[signOf(was)]; !matched[was] && len(likes) > 0 {
				matched[was], matched[likes[0]], waiting[signOf(was)] = true, true, likes[1:]
				twins = append(twins, twin{was, likes[0]})
			}
		}
	}
	return twins
}

// renumbering returns the new IDs with the old ones that take their place.
func renumbering(twins []twin, offers []*offer.Offer) (projects, jobs [][2]int64) {
	closedAs := map[history.ProjectID]bool{}
	for _, o := range offers {
		if o.Outcome.Project != 0 { // the IDs were given before this conversion was cut short
			return nil, nil
		}
		closedAs[projectIDOf(o)] = closedAs[projectIDOf(o)] || isClosed(o)
	}
	for _, t := range twins {
		if !closedAs[t.was.ID] &&
			t.now.ID != t.was.ID { // a closed offer took the ID of the project that it stood in for
			projects = append(projects, [2]int64{int64(t.now.ID), int64(t.was.ID)})
		}
		byTitle := map[string][]history.JobID{}
		for _, job := range t.was.Jobs {
			byTitle[history.Fold(job.Title)] = append(byTitle[history.Fold(job.Title)], job.ID)
		}
		for _, job := range t.now.Jobs {
			title := history.Fold(job.Title)
			if len(byTitle[title]) == 0 {
				continue
			}
			if id := byTitle[title][0]; id != job.ID {
				jobs = append(jobs, [2]int64{int64(job.ID), int64(id)})
			}
			byTitle[title] = byTitle[title][1:]
		}
	}
	return projects, jobs
}

// sameProject reports whether an export shows two projects alike, and their jobs have the same IDs.
func sameProject(was, now history.Project) bool {
	now.Jobs = slices.Clone(now.Jobs)
	for i := range now.Jobs {
		now.Jobs[i].Caveat = history.NoCaveat
		if i < len(was.Jobs) && sameFigures(&was.Jobs[i], &now.Jobs[i]) {
			now.Jobs[i].Estimated, now.Jobs[i].Actual = was.Jobs[i].Estimated, was.Jobs[i].Actual
		}
	}
	return (&source.Counted{Project: was}).Equal(&source.Counted{Project: now})
}

// sameHours reports whether two projects have the same jobs with the same hours, in any order.
func sameHours(was, now *history.Project, aliases history.Aliases) bool {
	jobs := make(map[history.JobID]*history.Job, len(now.Jobs))
	for i := range now.Jobs {
		jobs[now.Jobs[i].ID] = &now.Jobs[i]
	}
	return len(was.Jobs) == len(now.Jobs) && !slices.ContainsFunc(was.Jobs, func(job history.Job) bool {
		same := jobs[aliases.Job(job.ID)]
		return same == nil || !sameFigures(&job, same)
	})
}

// sameFigures allows for sums that were made in another order.
func sameFigures(a, b *history.Job) bool {
	same := func(a, b history.Hours) bool { return a.Known == b.Known && math.Abs(a.Value-b.Value) < 1e-9 }
	return same(a.Estimated, b.Estimated) && same(a.Actual, b.Actual)
}
