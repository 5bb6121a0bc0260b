package sales

import (
	"cmp"
	"context"
	"slices"

	"precedent/internal/document"
	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/store"
	"precedent/internal/words"
)

// MaxBlocks is the most text blocks that a firm keeps in one language.
const MaxBlocks = 100

// TextBlock is a passage that leads can insert into an offer's texts. Offers keep a copy, so changing it changes none.
type TextBlock struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// blocksSetting is nil until a firm saves its own.
func blocksSetting(language document.Language) store.Setting[*[]TextBlock] {
	return store.Setting[*[]TextBlock]{Name: "text-blocks-" + string(language)}
}

// TextBlocks returns the firm's blocks in a language. A firm starts with a few of ours.
func (s *Sales) TextBlocks(ctx context.Context, language document.Language) ([]TextBlock, error) {
	if err := language.Check(); err != nil {
		return nil, err
	}
	saved, err := blocksSetting(language).Load(ctx, s.store)
	if saved == nil {
		return slices.Clone(starter()[language].Blocks), err
	}
	return *saved, err
}

// SaveTextBlocks replaces the blocks of a language. Those without a text are left out.
func (s *Sales) SaveTextBlocks(ctx context.Context, language document.Language, typed []TextBlock) error {
	blocks := []TextBlock{}
	for _, block := range typed {
		block = TextBlock{history.Tidy(block.Name), offer.TidyText(block.Text)}
		switch {
		case block.Text == "":
			continue
		case block.Name == "":
			return fault.New(fault.Invalid, "Give a name to the block that starts with %s.", words.Quoted(block.Text))
		case len(blocks) == MaxBlocks:
			return fault.New(fault.TooLarge, "There can be %d text blocks in each language.", MaxBlocks)
		}
		err := cmp.Or(checkLength("A block's name", offer.MaxName, block.Name),
			checkLength("A text block", offer.MaxText, block.Text))
		if err != nil {
			return err
		}
		blocks = append(blocks, block)
	}
	if err := language.Check(); err != nil {
		return err
	}
	return blocksSetting(language).Save(ctx, s.store, &blocks)
}
