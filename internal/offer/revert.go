package offer

import (
	"reflect"
	"slices"

	"precedent/internal/history"
)

// Step is one change with the offer as it was before and after it.
type Step struct {
	Change        Change
	Before, After *Offer
}

// Revert takes a step back, and keeps whatever else has changed since. It reports false, and leaves the offer in
// no useful state, if a later change has touched the same value. The step is used up.
func (o *Offer) Revert(step Step) bool {
	before, after := step.Before, step.After
	// Counters never run backwards, or an old approval or comment would attach to something new.
	before.Edition, before.LastJob, before.Trail = after.Edition, after.LastJob, after.Trail
	if step.Change.Field != FieldSize && o.Size != after.Size {
		before.Size = after.Size // it only followed the jobs
	}
	causes := map[JobID]string{}
	for _, jobs := range [][]Job{before.Jobs, after.Jobs, o.Jobs} {
		for i := range jobs {
			causes[jobs[i].ID], jobs[i].MovedBy = jobs[i].MovedBy, ""
		}
	}
	reverted := o.revertJobs(before.Jobs, after.Jobs, step.Change.Job)
	for i := range o.Jobs {
		o.Jobs[i].MovedBy = causes[o.Jobs[i].ID]
	}
	before.Jobs = after.Jobs
	return reverted && revertFields(o, before, after) && o.variantsHold()
}

func (o *Offer) revertJobs(before, after []Job, moved JobID) bool {
	for _, added := range after {
		if now := indexOf(o.Jobs, added.ID); now >= 0 && indexOf(before, added.ID) < 0 {
			if !reflect.DeepEqual(o.Jobs[now], added) {
				return false
			}
			o.Jobs = slices.Delete(o.Jobs, now, now+1)
		}
	}
	for i := range before {
		job := &before[i]
		switch then, now := indexOf(after, job.ID), indexOf(o.Jobs, job.ID); {
		case then < 0 && now < 0:
			o.placeAfter(*job, before[:i])
		case then < 0:
		case now < 0 && !reflect.DeepEqual(*job, after[then]), now >= 0 &&
			!revertFields(&o.Jobs[now], job, &after[then]):
			return false
		}
	}
	sameJob := func(a, b Job) bool { return a.ID == b.ID }
	if len(before) != len(after) || slices.EqualFunc(before, after, sameJob) {
		return true
	}
	job, err := o.Remove(moved)
	if err == nil {
		o.placeAfter(job, before[:indexOf(before, moved)])
	}
	return err == nil
}

func indexOf(jobs []Job, id JobID) int {
	return slices.IndexFunc(jobs, func(job Job) bool { return job.ID == id })
}

// placeAfter inserts a job behind the last of some jobs that the offer still has, or else at the top.
func (o *Offer) placeAfter(job Job, earlier []Job) {
	at := 0
	for i := len(earlier) - 1; i >= 0 && at == 0; i-- {
		at = indexOf(o.Jobs, earlier[i].ID) + 1
	}
	o.Jobs = slices.Insert(o.Jobs, at, job)
}

// revertFields works by reflection, so that a field that is added later can be undone without more ado.
func revertFields[T Offer | Job](now, before, after *T) bool {
	return revertValue(reflect.ValueOf(now).Elem(), reflect.ValueOf(before).Elem(), reflect.ValueOf(after).Elem())
}

// independent are the structs whose fields mean something one by one. Any other is one value.
var independent = []reflect.Type{
	reflect.TypeFor[Offer](), reflect.TypeFor[Job](), reflect.TypeFor[Pricing](), reflect.TypeFor[Letter](),
	reflect.TypeFor[Scope](), reflect.TypeFor[Actuals](), reflect.TypeFor[Variants](), reflect.TypeFor[InVariant](),
}

func revertValue(now, before, after reflect.Value) bool {
	switch {
	case same(before, after):
	case slices.Contains(independent, now.Type()):
		for i := range now.NumField() {
			if !revertValue(now.Field(i), before.Field(i), after.Field(i)) {
				return false
			}
		}
	case now.Kind() == reflect.Array:
		for i := range now.Len() {
			if !revertValue(now.Index(i), before.Index(i), after.Index(i)) {
				return false
			}
		}
	case same(now, after):
		now.Set(before)
	case now.Kind() == reflect.Slice && now.Type() != reflect.TypeFor[[]history.Attribute]():
		// These lists are sets. An attribute is not put back beside another of its name.
		now.Set(reflect.AppendSlice(without(now, without(after, before)), without(without(before, after), now)))
	default:
		return same(now, before)
	}
	return true
}

func same(a, b reflect.Value) bool { return reflect.DeepEqual(a.Interface(), b.Interface()) }

// without returns the items of a list that another lacks.
func without(list, other reflect.Value) reflect.Value {
	rest := reflect.Zero(list.Type())
	for _, item := range list.Seq2() {
		found := false
		for _, candidate := range other.Seq2() {
			found = found || same(item, candidate)
		}
		if !found {
			rest = reflect.Append(rest, item)
		}
	}
	return rest
}
