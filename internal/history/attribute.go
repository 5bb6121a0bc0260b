package history

import "slices"

// Attribute is a further fact about a project or an offer, such as its division.
type Attribute struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// AttributeValue returns the value of the named attribute, or "" if there is none.
func AttributeValue(attributes []Attribute, name string) string {
	if i := slices.IndexFunc(attributes, func(a Attribute) bool { return a.Name == name }); i >= 0 {
		return attributes[i].Value
	}
	return ""
}

// AttributeNames returns the names of the attributes that have a value.
func AttributeNames(attributes []Attribute) map[string]bool {
	names := make(map[string]bool, len(attributes))
	for _, attribute := range attributes {
		if attribute.Value != "" {
			names[attribute.Name] = true
		}
	}
	return names
}

// mostAttributes bounds the work, and the forms, that a file with very many further columns can cause.
const mostAttributes = 16

// CommonAttributes returns the names of the attributes that advice goes by, the most used first.
func CommonAttributes(projects []*Project) []string {
	var names []string
	uses := map[string]int{}
	for _, project := range projects {
		for _, attribute := range project.Attributes {
			if uses[attribute.Name]++; uses[attribute.Name] == 1 {
				names = append(names, attribute.Name)
			}
		}
	}
	slices.SortStableFunc(names, func(a, b string) int { return uses[b] - uses[a] })
	return names[:min(len(names), mostAttributes)]
}
