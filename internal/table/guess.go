package table

import (
	"slices"

	"precedent/internal/fault"
)

// Guess proposes a layout: each column's kind, and which to leave out. Size may be "".
func Guess(source Source, effort, size string) (Layout, error) {
	layout := make(Layout, len(source.Header))
	for i, name := range source.Header {
		layout[i] = Field{Name: name, Use: UseAttribute}
		layout[i].Kind, layout[i].Levels = guessKind(source.Words(i), slices.Contains(source.Categories, name))
	}
	for _, chosen := range []Field{{Name: effort, Use: UseEffort}, {Name: size, Use: UseSize}} {
		if chosen.Name == "" {
			continue
		}
		i, err := source.require(chosen.Name)
		if err != nil {
			return nil, err
		}
		if layout[i].Use != UseAttribute {
			return nil, fault.New(fault.Invalid, "%s cannot be both the effort and the size.", layout[i].Name)
		}
		layout[i] = Field{Name: layout[i].Name, Kind: Number, Use: chosen.Use}
	}
	return layout, nil
}

func guessKind(words []string, declaredCategory bool) (Kind, []string) {
	if !declaredCategory && !slices.ContainsFunc(words, func(word string) bool { _, ok := parseNumber(word); return !ok }) {
		return Number, nil
	}
	if levels := ratingLevels(words); levels != nil {
		return Rating, levels
	}
	return Category, nil
}
