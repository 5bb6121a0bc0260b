package prose

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"precedent/internal/history"
)

// opening is the number of sentences in which notes and tenders say whom they are about.
const opening = 4

const organisationPattern = `(\p{Lu}[\pL\d'’.-]*(?:(?: (?:&|and|und|et|of|de|du|des|la|le|am|an der|für|d'|l'))*` +
	` ?\p{Lu}[\pL\d'’.-]*){0,5}(?: e\. ?V\.| eG| gGmbH| plc)?)`

var (
	namedCustomer = regexp.MustCompile(`(?:^|\. )(?i:client|customer|company|organi[sz]ation|contracting authority|` +
		`ag|kunde|kundin|auftraggeber(?:in)?|firma|bauherr(?:in|schaft)?|maître d.ouvrage|` +
		`pouvoir adjudicateur|société|entreprise)` +
		` ?: ([^,;(]{3,80})`)
	// As in "I run Oak Teas", "wir, die Eich GmbH" and "call notes 3.5., Oak Teas".
	introducedCustomer = regexp.MustCompile(`(?:\b(?i:we are|we're|i run|i own|on behalf of|call with|call w/|` +
		`issued by|here at|wir sind|wir, die|` +
		`wir, der|wir von|wir bei|nous sommes|je dirige|au nom de)|` +
		`(\p{Lu}\pL+) (?:here |hier )?(?:from|at|of|von|vom|chez)|` +
		`(?:manager|director|marketing|owner|founder|head|office|work) (?:at|of|for))` +
		` (?:the |die |der |das |la |le |l')?` + organisationPattern)
	anyName = regexp.MustCompile(organisationPattern)

	legalForms = parse(`gmbh|ggmbh|mbh|ag|kg|ohg|gbr|ug|eg|e v|e k|se|ltd|limited|llp|llc|plc|inc|corp|cic|sa
		sas|sasu|sarl|eurl|sci|scop|bv`)
	organisations = parse(`college|school|academy|university|council|trust|society|association|foundation|museum
		hospital|clinic|group|partners|associates|sons|hotel|bank|housing|authority|centre|center|institute
		company|co|festival|theatre|stadt|*gemeinde|landkreis|*werke|*verein|*verband|*stiftung|*klinik|klinik*
		*praxis|*kanzlei|*schule|*gruppe|sohne|autohaus|*genossenschaft|*gesellschaft|*zentrum|syndicat|mairie
		ville|commune|communaute|fondation|musee|cabinet|groupe|maison|domaine|clinique|ecole|lycee|residence
		syndic|fils`)
	addressWords = parse(`tel|phone|fax|mobile|mobil|telefon|www|http*|registered|sent from
		rue|chemin|place|boulevard|amtsgericht|hrb|ust*|siret|gesendet`)
	streets   = parse("street|road|lane|avenue|way")
	referrals = parse(`via|name from|number from|your work|nummer|ihre arbeit|eure arbeit|kam uber|numero
		works at|recommend*|referred|like|such as|competitor*|did for|made for|built for|empfehl*|empfohlen
		wie bei|konkurren*|wettbewerb*|recommand*|comme|concurrent*`)
)

func isOrganisation(words []string) bool { return legalForms.in(words) || organisations.in(words) }

// Customer returns the organisation for which the text was written, as the firm spells it if it knows it.
func (t *Text) Customer(contact string, firm *Acquaintances) string {
	const mostNames = 100
	var claims []claim[string]
	add := func(name string, weight int) {
		name = strings.TrimRight(history.Tidy(name), ",;:")
		if words := t.split(name); !legalForms.in(words) {
			name = strings.TrimRight(name, ".")
		}
		if known := firm.customerNamed(name); known != "" {
			name, weight = known, weight+2
		}
		if words := t.split(name); formsOfAddress.begins(words) || addressWords.begins(words) || len(claims) == mostNames {
			return
		}
		if len(name) < 3 || history.Fold(name) == history.Fold(contact) || firm.isColleague(name) {
			return
		}
		claims = addClaim(claims, name, weight+weightIf(t.hasDomainOf(name), 2))
	}
	t.claimFromSignature(firm, add)
	t.claimFromBody(contact, firm, add)
	for _, speaker := range slices.Compact(slices.Sorted(slices.Values(append(slices.Clip(t.speakers), t.from)))) {
		for _, segment := range segments(mailAddress.ReplaceAllString(speaker, "")) {
			if segment = strings.Trim(segment, `")> `); segment != "" && personName(segment, t.split) != contact {
				add(segment, weightIf(isOrganisation(t.split(segment)), 2))
			}
		}
	}
	if employer := firm.employerOf(contact); employer != "" {
		add(employer, 1)
	}
	name, _ := strongest(claims, 3, func(a, b string) bool { return a == b })
	return name
}

// addClaim adds weight to the claim of a name. Of two names of which one is part of the other, the fuller stands,
// and capitals give way to ordinary spelling.
func addClaim(claims []claim[string], name string, weight int) []claim[string] {
	i := slices.IndexFunc(claims, func(c claim[string]) bool { return history.MayBeSameCustomer(c.value, name) })
	if i < 0 {
		return append(claims, claim[string]{name, weight})
	}
	was := claims[i].value
	respelt := strings.EqualFold(name, was) && isCapitals(was)
	if respelt || weight > claims[i].weight || weight >= 2 && strings.HasPrefix(name, was) {
		claims[i].value = name
	}
	claims[i].weight += weight
	return claims
}

// claimFromSignature takes the first name below the signer's that is no role and no address.
func (t *Text) claimFromSignature(firm *Acquaintances, add func(name string, weight int)) {
	const mostWords = 7
	signer, first := t.signer(firm)
	weight := 5
	for _, l := range t.signature[max(first, 0):] {
		for _, segment := range segments(l.text) {
			words := t.split(segment)
			organisation := isOrganisation(words) || firm.customerNamed(segment) != "" || t.hasDomainOf(segment)
			switch {
			case len(words) == 0 || len(words) > mostWords || !isCapitalised(segment):
			case strings.ContainsAny(segment, "@:"):
			case signer != "" && strings.Contains(segment, signer) && !legalForms.in(words):
			case legalForms.begins(words) && weight == 0: // "SAS au capital de…"
			case legalForms.in(words):
				add(segment, 7)
				weight = 0
			case isAddress(segment, words):
				weight = 0 // what follows is the town
			case roles.begins(words) || roles.in(words) && !organisation:
			case organisation:
				add(segment, 6)
				weight = 0
			case len(words) > 1 && weight > 0 && isTitleCase(segment):
				add(segment, weight)
				weight = 0
			}
		}
	}
}

func isAddress(text string, words []string) bool {
	return addressWords.in(words) || streets.in(words[len(words)-1:]) || strings.ContainsFunc(text, unicode.IsDigit)
}

func isTitleCase(name string) bool {
	const longestParticle = 3
	long := slices.DeleteFunc(strings.Fields(name), func(word string) bool { return len(word) <= longestParticle })
	return len(long) > 1 && !slices.ContainsFunc(long, func(word string) bool { return !isCapitalised(word) })
}

func (t *Text) claimFromBody(contact string, firm *Acquaintances, add func(name string, weight int)) {
	for _, name := range anyName.FindAllString(t.Subject, -1) {
		add(name, weightIf(legalForms.in(t.split(name)), 3))
	}
	for i, s := range t.Sentences {
		if found := namedCustomer.FindStringSubmatch(s.Text); found != nil {
			add(found[1], 8)
			continue
		}
		for _, clause := range s.Clauses {
			if referrals.in(clause.Words) {
				continue
			}
			found := introducedCustomer.FindStringSubmatch(clause.Text)
			if found != nil && strings.Contains(contact, found[1]) {
				add(found[2], 1+weightIf(i < opening && strings.Contains(found[2], " "), 2))
			}
			for _, name := range anyName.FindAllString(clause.Text, -1) {
				words := t.split(name)
				early, letterhead := i < opening && len(words) > 1, i == 0 && name == clause.Text
				if isOrganisation(words) && len(words) > 1 || firm.customerNamed(name) != "" || t.hasDomainOf(name) {
					add(withoutArticle(name), weightIf(early, 2)+weightIf(legalForms.in(words), 2)+weightIf(letterhead, 1))
				} else if name == clause.Text && len(words) > 1 && len(s.Clauses) > 1 && len(t.signature) == 0 {
					// It stands by itself in the first line of notes, or beside the contact's name.
					add(name, weightIf(i == 0 || contact != "" && strings.Contains(s.Text, contact), 3))
				}
			}
		}
	}
}

var article = regexp.MustCompile(`^(The|Die|Der|Das) `)

func withoutArticle(name string) string { return article.ReplaceAllString(name, "") }

// hasDomainOf reports whether the sender's address is at a domain that has the first telling word of a name.
func (t *Text) hasDomainOf(name string) bool {
	const shortest = 5
	for _, word := range t.split(name) {
		if len(word) >= shortest && !isOrganisation([]string{word}) {
			return slices.ContainsFunc(t.domains, func(domain string) bool { return strings.Contains(domain, word) })
		}
	}
	return false
}

var webAddress = regexp.MustCompile(`(?:@|www\.)([\pL\d-]+)`)

// domainsOf returns the domains in the From line and the signature.
func domainsOf(from string, signature []line) []string {
	var domains []string
	for _, l := range append(slices.Clip(signature), line{text: from}) {
		for _, found := range webAddress.FindAllStringSubmatch(l.text, -1) {
			domains = append(domains, strings.ToLower(found[1]))
		}
	}
	return domains
}
