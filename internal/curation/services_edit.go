package curation

import (
	"slices"

	"precedent/internal/fault"
)

// MaxWordings is how many wordings a firm may put into one service.
const MaxWordings = 500

// Wording returns a typed wording tidied, or refuses it.
func Wording(typed string) (string, error) { return required(typed, "Type a wording first.") }

// Edit changes what the firm has said of a service. An entry that says nothing is not kept.
// The change must not write into the entry's lists, which earlier copies of the catalogue share.
func (s *Services) Edit(key ServiceKey, change func(*Service)) {
	service := (*s)[key]
	change(&service)
	lists := len(service.Wordings) + len(service.Removed) + len(service.Names) + len(service.Texts)
	if lists == 0 && !service.Hidden && service.Type == nil && service.Unit == nil && service.Period == nil {
		delete(*s, key)
	} else {
		put(s, key, service)
	}
}

// Assign puts wordings into a service, after those that it has, and takes them out of any other.
func (s *Services) Assign(key ServiceKey, wordings ...string) error {
	for _, wording := range wordings {
		if holds((*s)[key].Wordings, wording) {
			continue
		}
		if len((*s)[key].Wordings) >= MaxWordings {
			return fault.New(fault.TooLarge, "A service holds at most %d wordings.", MaxWordings)
		}
		s.Unassign(wording)
		s.Edit(key, func(service *Service) {
			service.Wordings = append(slices.Clip(service.Wordings), wording)
			service.Removed = without(service.Removed, wording)
		})
	}
	return nil
}

// Entitle makes a wording the first of a service, which stands for the others.
func (s *Services) Entitle(key ServiceKey, wording string) {
	rest := without((*s)[key].Wordings, wording)
	for other, service := range *s {
		if other != key && holds(service.Wordings, wording) {
			s.Unassign(wording)
		}
	}
	s.Edit(key, func(service *Service) { service.Wordings = append([]string{wording}, rest...) })
}

// Unassign takes back what the firm has said of a wording.
func (s *Services) Unassign(wording string) {
	for key, service := range *s {
		if holds(service.Wordings, wording) {
			s.Edit(key, func(service *Service) { service.Wordings = without(service.Wordings, wording) })
		}
	}
}

func holds(wordings []string, wording string) bool {
	return slices.ContainsFunc(wordings, func(other string) bool { return sameName(other, wording) })
}

func without(wordings []string, wording string) []string {
	return slices.DeleteFunc(slices.Clone(wordings), func(other string) bool { return sameName(other, wording) })
}
