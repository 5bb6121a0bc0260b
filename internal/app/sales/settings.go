package sales

import (
	"cmp"
	"context"
	"regexp"

	"precedent/internal/document"
	"precedent/internal/fault"
	"precedent/internal/history"
	"precedent/internal/offer"
	"precedent/internal/price"
	"precedent/internal/store"
)

// Firm is who sends the offers, and what each starts from.
type Firm struct {
	Version   int                         `json:"version"` // rises with every save
	Sender    document.Sender             `json:"sender"`
	Terms     price.Terms                 `json:"terms"`
	Language  document.Language           `json:"language"`
	ValidDays int                         `json:"valid_days"`
	Texts     map[document.Language]Texts `json:"texts"`

	Conversion Conversion `json:"-"` // needed to save another currency
}

// Texts are the firm's usual words before and after the prices, in one language.
type Texts struct {
	Introduction string `json:"introduction"`
	Terms        string `json:"terms"`
	Assumptions  string `json:"assumptions,omitempty"`
	Payment      string `json:"payment,omitempty"` // one step a line
}

// RateList is the firm's rates as they were last saved.
type RateList struct {
	Version int `json:"version"` // rises with every save
	price.Rates
}

var (
	firmSetting  = store.Setting[*Firm]{Name: "firm"}
	ratesSetting = store.Setting[*RateList]{Name: "rates"}
	logoSetting  = store.Setting[[]byte]{Name: "logo"}

	hexColour = regexp.MustCompile(`^#[0-9a-fA-F]{6}$`)
)

// Firm returns the firm's settings.
func (s *Sales) Firm(ctx context.Context) (Firm, error) {
	firm, err := firmSetting.Load(ctx, s.store)
	switch {
	case firm != nil:
		return *firm, err
	case s.demo:
		return demoFirm(), err
	}
	return Firm{
		Sender: document.Sender{Colour: "#0d6b62"}, Terms: price.Terms{Currency: "EUR"},
		Language: document.English, ValidDays: 30, Texts: usualTexts(),
	}, err
}

// SaveFirm stores the firm's settings, unless they were saved by someone else since firm.Version.
func (s *Sales) SaveFirm(ctx context.Context, firm Firm) error {
	firm.tidy()
	if err := firm.check(); err != nil {
		return err
	}
	s.savingSettings.Lock()
	defer s.savingSettings.Unlock()
	current, err := s.Firm(ctx)
	if err != nil {
		return err
	}
	if current.Version != firm.Version {
		return fault.ErrStale
	}
	firm.Version++
	if firm.Terms.Currency != current.Terms.Currency {
		return s.changeCurrency(ctx, current.Terms.Currency, firm)
	}
	return firmSetting.Save(ctx, s.store, &firm)
}

func (f *Firm) hasTerms() bool {
	for _, texts := range f.Texts {
		if texts.Terms != "" {
			return true
		}
	}
	return false
}

func (f *Firm) tidy() {
	f.Sender.Name = history.Tidy(f.Sender.Name)
	f.Sender.Address = offer.TidyText(f.Sender.Address)
	f.Sender.Details = offer.TidyText(f.Sender.Details)
	for language, texts := range f.Texts {
		f.Texts[language] = Texts{
			Introduction: offer.TidyText(texts.Introduction), Terms: offer.TidyText(texts.Terms),
			Assumptions: offer.TidyText(texts.Assumptions), Payment: offer.TidyText(texts.Payment),
		}
	}
}

func (f *Firm) check() error {
	rounding := f.Terms.Rounding
	switch {
	case f.Sender.Name == "":
		return fault.New(fault.Invalid, "Give the firm's name. It heads every offer.")
	case !hexColour.MatchString(f.Sender.Colour):
		return fault.New(fault.Invalid, "Give the colour as #rrggbb.")
	case !rounding.Equal(rounding.Round(f.Terms.Currency.Places())):
		return fault.New(fault.Invalid, "Totals in %s cannot be rounded to %s, which is finer than its smallest unit.",
			f.Terms.Currency, rounding)
	}
	for _, language := range document.Languages {
		texts := f.Texts[language]
		err := cmp.Or(checkIntroduction(texts.Introduction), checkTerms(texts.Terms),
			checkAssumptions(texts.Assumptions), checkPayment(texts.Payment))
		if err != nil {
			return fault.New(fault.KindOf(err), "Texts in %s: %s", language.Name(), fault.Message(err))
		}
	}
	return cmp.Or(
		checkLength("The name", offer.MaxName, f.Sender.Name),
		checkLength("The foot of the page", document.MaxDetails, f.Sender.Details),
		document.CheckAddress(f.Sender.Address), f.Language.Check(), checkValidity(f.ValidDays))
}

func checkLength(what string, limit int, text string) error {
	var lengths offer.LengthCheck
	lengths.Text(what, limit, text)
	return lengths.Err
}

func checkValidity(days int) error {
	if days < 1 || days > document.MaxValidDays {
		return fault.New(fault.Invalid, "An offer is valid for 1 to %d days.", document.MaxValidDays)
	}
	return nil
}

// Rates returns the firm's rates. A new firm has none.
func (s *Sales) Rates(ctx context.Context) (RateList, error) {
	rates, err := ratesSetting.Load(ctx, s.store)
	switch {
	case rates != nil:
		rates.Customers, err = s.store.CustomerRates(ctx)
		return *rates, err
	case s.demo:
		return RateList{Rates: demoRates()}, err
	}
	return RateList{}, err
}

// SaveRates stores the rates, unless they were saved by someone else since rates.Version.
func (s *Sales) SaveRates(ctx context.Context, rates RateList) error {
	if err := rates.Check(); err != nil {
		return err
	}
	s.savingSettings.Lock()
	defer s.savingSettings.Unlock()
	current, err := s.Rates(ctx)
	if err != nil {
		return err
	}
	if current.Version != rates.Version {
		return fault.ErrStale
	}
	rates.Version++
	return store.SaveRates(ctx, s.store, ratesSetting, &rates, rates.Customers)
}

// Logo returns the firm's logo as a PNG, or nothing.
func (s *Sales) Logo(ctx context.Context) ([]byte, error) { return logoSetting.Load(ctx, s.store) }

// SaveLogo stores a logo from document.ReadLogo, or removes it if there is none.
func (s *Sales) SaveLogo(ctx context.Context, logo []byte) error {
	return logoSetting.Save(ctx, s.store, logo)
}
