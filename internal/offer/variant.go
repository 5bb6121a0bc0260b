package offer

import (
	"slices"

	"precedent/internal/fault"
	"precedent/internal/history"
)

// MaxVariants is how many variants an offer can hold.
const MaxVariants = 3

// MaxVariantName is the most characters in a variant's name, which heads a column of the document.
const MaxVariantName = 40

// VariantID is a variant's place in its offer, from 1 to MaxVariants.
type VariantID int

// Variants are the versions of an offer that the customer chooses from. An offer has none, two or three.
// One of them is the offer as it stands. The others share its lines, and each line says how it differs in them,
// so a job is edited once.
type Variants struct {
	Names       [MaxVariants]string `json:"names"`       // empty for a place that is free
	Recommended VariantID           `json:"recommended"` // the one that is the offer as it stands
}

// InVariant is how a line differs in one variant from the offer as it stands.
type InVariant struct {
	Omitted bool `json:"omitted,omitempty"` // it is left out, though it is no option
	Added   bool `json:"added,omitempty"`   // it is part of the price, though it is an option
	Reduction
}

// ErrNoVariant refuses a variant that the offer does not have.
var ErrNoVariant = fault.New(fault.Conflict, "Nothing was changed, because the offer has no such variant.")

// IDs returns the variants that there are.
func (v Variants) IDs() (ids []VariantID) {
	for i, name := range v.Names {
		if name != "" {
			ids = append(ids, VariantID(i+1))
		}
	}
	return ids
}

// Any reports whether there are variants.
func (v Variants) Any() bool { return v.Recommended != 0 }

// Has reports whether there is such a variant.
func (v Variants) Has(id VariantID) bool { return slices.Contains(v.IDs(), id) }

// Name returns the name of one of IDs.
func (v Variants) Name(id VariantID) string { return v.Names[id-1] }

// Includes reports whether the line is part of a variant's price.
func (j *Job) Includes(id VariantID) bool {
	if j.Optional {
		return j.Variants[id-1].Added
	}
	return !j.Variants[id-1].Omitted
}

// ReducedIn reports whether a variant has the job with fewer hours than are planned for it.
func (j *Job) ReducedIn(id VariantID) bool {
	hours := j.Variants[id-1].Hours
	return j.Kind == Hourly && j.Includes(id) && hours.Known && hours.Value < j.Planned().Value
}

// As returns one of the offer's variants as an offer of its own. An option that it lacks stays an option.
func (o *Offer) As(id VariantID) *Offer {
	variant := *o
	variant.Variants, variant.Jobs = Variants{}, make([]Job, 0, len(o.Jobs))
	for i, job := range o.Jobs {
		if !o.shows(i, id) {
			continue
		}
		if job.ReducedIn(id) {
			job.Reduce(job.Variants[id-1].Reduction)
		}
		job.Optional, job.Variants = job.Optional && !job.Includes(id), [MaxVariants]InVariant{}
		variant.Jobs = append(variant.Jobs, job)
	}
	variant.Reserve.Follow(o.PlannedTotal(), variant.PlannedTotal())
	return &variant
}

// shows reports whether a variant has line i, if only as an option. A heading goes with the last of its lines.
func (o *Offer) shows(i int, id VariantID) bool {
	shown := func(job Job) bool { return job.Optional || job.Includes(id) }
	if o.Jobs[i].Kind != Section {
		return shown(o.Jobs[i])
	}
	_, end := o.SectionBounds(i)
	return end == i+1 || slices.ContainsFunc(o.Jobs[i+1:end], shown)
}

// Include makes a line part of a variant's price, or takes it out. Out of the recommended one, it is an option.
func (o *Offer) Include(job *Job, id VariantID, included bool) {
	if id != o.Variants.Recommended {
		job.include(id, included)
		return
	}
	// The other variants keep what they have.
	before := *job
	job.Optional = !included
	for _, other := range o.Variants.IDs() {
		if other != id {
			job.include(other, before.Includes(other))
		}
	}
}

func (j *Job) include(id VariantID, included bool) {
	in := &j.Variants[id-1]
	in.Added, in.Omitted = j.Optional && included, !j.Optional && !included
}

// AddVariant adds a variant that is like the offer as it stands. If it is the first, the offer itself becomes the
// recommended variant, under the name own.
func (o *Offer) AddVariant(name, own string) (VariantID, error) {
	if !o.Variants.Any() {
		const middle = 2 // so that a smaller variant stands before it, and a larger one after it
		o.Variants.Recommended, o.Variants.Names[middle-1] = middle, own
		o.clearVariant(middle)
	}
	free := slices.Index(o.Variants.Names[:], "")
	if free < 0 {
		return 0, fault.New(fault.Invalid, "An offer holds at most %d variants. Remove one first.", MaxVariants)
	}
	o.Variants.Names[free] = name
	o.clearVariant(VariantID(free + 1))
	return VariantID(free + 1), nil
}

// RenameVariant gives a variant a name that no other has.
func (o *Offer) RenameVariant(id VariantID, name string) error {
	if name = history.Tidy(name); name == "" {
		return fault.New(fault.Invalid, "A variant needs a name.")
	}
	for _, other := range o.Variants.IDs() {
		if other != id && history.Fold(o.Variants.Name(other)) == history.Fold(name) {
			return fault.New(fault.Invalid, "Another variant has that name.")
		}
	}
	o.Variants.Names[id-1] = name
	return nil
}

// RemoveVariant takes a variant away. The last one that is left is simply the offer.
func (o *Offer) RemoveVariant(id VariantID) error {
	switch {
	case !o.Variants.Has(id):
		return ErrNoVariant
	case id == o.Variants.Recommended:
		return fault.New(fault.Invalid, "The recommended variant is the offer itself, so it cannot be removed.")
	}
	o.Variants.Names[id-1] = ""
	o.clearVariant(id)
	if len(o.Variants.IDs()) == 1 {
		o.Variants = Variants{}
	}
	return nil
}

func (o *Offer) clearVariant(id VariantID) {
	for i := range o.Jobs {
		o.Jobs[i].Variants[id-1] = InVariant{}
	}
}

// variantsHold reports whether the variants fit together. They may not, once the making of some is undone after
// someone else has added or removed another.
func (o *Offer) variantsHold() bool {
	v := o.Variants
	return v == Variants{} || v.Has(v.Recommended) && len(v.IDs()) > 1
}
