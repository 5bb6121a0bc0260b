package prose

// The words that give a clause its stance.
var (
	wishes = parse(`need*|want*|would like|d like|d love|would love|please|must|should|shall|has to|have to
		require*|looking for|looking to|could you|can you|would you|ask*|wish*|expect*|include|hoping|keen
		essential|important|quote|brauch*|benotig*|mocht*|wollen|will|soll*|muss*|bitte|wunsch*|gewunscht
		hatten gern*|hatte gern*|gern*|suchen|erwart*|gefordert|erforderlich|wichtig|konnt ihr|konnen sie
		konnten sie|konntet ihr|anzubieten|ist zu|sind zu|besoin|souhait*|voudr*|voul*|veu*|aimer*|faut|faudr*
		doi*|devr*|merci de|pouvez vous|pourriez vous|cherch*|attend*|prevoir|indispensable|demand*`)
	options = parse(`nice to have|nice to haves|would be nice|would be lovely|be a bonus|optional*|as an option
		if possible|if the budget|if budget|if there s money|if there is money|if money|not a must|not essential
		ware schon|waere schoen|ware nett|ware toll|falls moglich|wenn moglich|als option|wenn das budget|kein muss
		falls das budget|si possible|en option|optionnel*|si le budget|serait un plus`)
	wouldBe = parse("ware|waren|waere|waeren")
	nice    = parse("schon|schoen|toll|nett|prima|super|wunschenswert")

	negations = parse(`no|not|don t|doesn t|won t|isn t|aren t|needn t|shouldn t|wouldn t|dont|neither|nor|never
		nothing|without|none|kein*|nicht|nichts|nix|ohne|weder|pas|sans|ni|aucun*|rien|non`)
	without      = parse("without|ohne|sans|and no|and not|with no|und kein*|et pas|except|ausser|sauf|excluding")
	plainWithout = parse("without|ohne|sans")
	leaving      = parse("leave|keep|take|cross|strike|lass*|fallt|fallen|nehm*|heben|stellen|sehen|scheide*")
	away         = parse("out|off|alone|aside|weg|raus|heraus|zuruck|aussen vor")
	// What rules a thing out wherever it stands in the clause.
	refusals = parse(`out of scope|outside the scope|not in scope|excluded|excluding|exclusions|except|no need
		not needed|not required|not necessary|unnecessary|not part|not included|leave out|leave that|skip|forget
		off the table|can wait|on hold|dropped|cancelled|shelved|decided against|do without|stays|stay as
		remains as|remain as|unchanged|is covered|are covered|taken care of|is sorted|are sorted|no thanks
		hands off|nah|nope|forbidden|don t bother|already got|strike|scrap|omit|not us|no go|wasted|pointless
		overkill|fallen victim|been cut|postponed|deferred|parked|ruled out|save yourself|out of the question
		not interested|not for now|stay with|remain with|remains with|separate contract
		nicht bestandteil|nicht gegenstand|nicht teil|nicht enthalten|nicht notig|nicht erforderlich|unnotig
		entfallt|entfallen|ausgeschlossen|ausgenommen|verzicht*|weglassen|vom tisch|gestrichen|kann warten
		konnen warten|bleibt|bleiben wie|unverandert|sparen wir|bauseits|bauseitig*|abgrenzung|zuruckgestellt
		ausser|nicht in frage|strikt dagegen|erubrig*|uberflussig|sparen|streichen|finger weg|raus aus|abgelehnt
		verschoben|vertagt|kein thema|kein bedarf|keinen bedarf|aussen vor|gesondert vergeben|obliegt
		obliegen|bleiben wo|nicht anbieten|hors perimetre|hors lot|hors mission|hors budget|exclu|exclus|exclue*
		inutile|pas besoin|pas la peine|non compris*|non inclus*|peut attendre|renonc*|reste tel*|restent tel*
		inchange*|sauf|superflu*|abandonne*|reporte*|hors de question|c est non|laissez|oubliez|ne comptez
		pas dans votre`)
	// What is done apart is ruled out, and what is to be priced apart is asked for.
	apart     = parse("separately|separat|a part")
	itemising = parse(`quote|price|itemi*|list|show|offer|offerier*|anbiet*|anzubieten|bieten|ausweis*|auszuweisen
		weisen|auffuhr*|aufzufuhren|chiffr*|indiqu*|propos*`)
	// A question with these is the writer's own wish, and the next sentence does not answer it.
	requests = parse(`could you|can you|will you|konnen sie|konnten sie|konnt ihr|konntet ihr|wurden sie
		pouvez vous|pourriez vous`)
	// Negations that complain, or that say nothing about the work.
	notRefusals = parse(`can t|cannot|can not|couldn t|could not|not able|unable|haven t|hasn t|have no|has no
		ve no|got no|there is no|there s no|not only|not just|no longer|no idea|no clue|no one|nobody|not sure
		don t know|don t have|doesn t have|don t understand|not work*|t work*|no time|no later|not later
		no more than|not exceed|not happy|not yet|without having|without calling|without asking|without needing
		without being|no way|t find|not find|none of us|has ever|have ever|never had|not another|t want to have
		not lose|t lose|not be lost|nicht nur|nicht mehr|noch nicht|noch kein*|keine ahnung|keine zeit|keiner
		niemand|konnen|kann|haben kein*|hat kein*|haben wir kein*|gibt es kein*|gibt kein*|wissen|weiss
		funktionier*|klappt|reicht nicht|schaffen|findet|finden|gibts kein*|keine mehr|nicht wieder|nie|verloren
		ohne dass|bisher|bislang|derzeit|aktuell|momentan|heute|today|currently|at the moment|right now
		pas seulement|pas encore|pouvons|peut|peuvent|savons|sais|arriv*|fonctionn*|n avons pas de
		n avons aucun*|n a pas de|pas le temps|personne|actuellement|aujourd hui|sans avoir|sans devoir
		sans passer`)
	// Negations that ask for something.
	negatedWishes = parse(`don t forget|not forget|not to forget|must not|mustn t|can t do without
		nicht vergessen|nicht zu vergessen|darf nicht|durfen nicht|darf kein*|durfen kein*|darf nichts
		nicht verzichten|nicht fehlen|nicht herum*|nicht drum|sans oublier|pas oublier|oubliez pas|ne doit pas
		ne doivent pas`)

	themselves = parse(`ourselves|myself|herself|himself|in house|inhouse|internally|our own|their own
		unser eigen*|unsere eigen*|selbst|selber|intern|hausintern|im haus|im hause|eigenleistung|eigenregie
		nous memes|moi meme|elle meme|lui meme|en interne`)
	// With these, doing something oneself is the wish.
	abilities = parse(`can|could|able|want*|like to|so that|learn|how to|allow*|let|lets|should|need*|must|easy|easily
		konnen|kann|koennen|wollen|mochten|soll*|damit|lernen|muss*|ermoglich*|einfach
		pouvoir|puiss*|pouvons|voul*|souhait*|permett*|apprendre|doi*`)
	supplies = parse(`we supply|we provide|we ll supply|we ll provide|we will supply|we will provide|we handle
		we ll handle|we will handle|we ll do|we will do|we ll write|we will write|we ll take care|we take care
		come from us|comes from us|supplied by|provided by|handled by|done by our|covered by|another agency
		another firm|another supplier|elsewhere|someone else|liefern wir|wir liefern|kommen von uns
		kommt von uns|machen wir|ubernehmen wir|ubernimmt|macht unser*|kummert sich|kummern wir|wir kummern
		erledigen wir|erledigt unser*|beigestellt|stellen wir|anderweitig|separat vergeben|andere firma
		anderer dienstleister|nous fournis*|nous fournir*|fourni par|fournis par|fournie par|fournies par
		s en charge*|s en occup*|nous en charge*|nous en occup*|m en charge|m en occupe|se charge*|s occupe*
		autre prestataire|par nos soins|a notre charge|de notre ressort|done by us|written by us|unsererseits
		durch uns`)
	otherParties = parse(`our|my|their|another|supplier|agency|freelancer|contractor|vendor|provider|unser*|mein*|ihre
		hersteller|*dienstleister|agentur|elektriker|*unternehmer|notre|nos|mon|ma|prestataire|siege`)
	takesOver = parse(`does|do|handles|writes|looks after|takes care|runs|manages|covers|shot|wrote|has done
		deals with|macht|machen|schreibt|betreut|pflegt|liefert|erstellt|erledigt|fait|gere*|redige|assure*
		fournit|passe par`)
	later = parse(`next year|later stage|later phase|later date|for later|until later|maybe later|come later
		comes later|follow later|phase 2|phase two|second phase|second step|another time|another year
		some other time|one day|nachstes jahr|nachsten jahr|kommendes jahr|erst spater|vielleicht spater
		perhaps later|possibly later|evtl spater|eventuell spater|ggf spater|etre plus tard|eventuellement plus tard
		kommt spater|kommen spater|zweiten schritt|spateren zeitpunkt|irgendwann|annee prochaine|an prochain
		pour plus tard|verra plus tard|verrons plus tard|second temps|deuxieme temps|ulterieur*`)
	possessions = parse(`already|we keep|we re keeping|keeping|is fine|are fine|mostly fine|is done|are done
		are written|is written|exists|was renewed|been renewed|erneuert|neu gemacht|refait*|happy with
		haben wir schon|haben schon|haben bereits|haben wir bereits|gibt es schon|gibt es bereits|vorhanden
		liegt vor|liegen vor|liegt bereits|liegen bereits|steht schon|steht bereits|behalten|ist erledigt
		in ordnung|deja|gardons|conservons|on garde`)
	faults = parse(`old|outdated|slow|broken|too|lost|alt|alte*|veraltet*|langsam|kaputt|zu|vieux|vieille|trop|lent*`)
	past   = parse(`last year|last time|years ago|you did|you made|you built|you designed|back in|previously|used to
		letztes jahr|letzten jahr|vorjahr|damals|vor jahren|seinerzeit|fruher|an dernier|annee derniere|a l epoque
		vous aviez|vous avez realise*`)

	backgrounds = parse(`background|context|about us|situation|ausgangslage|hintergrund|ausgangssituation|lage
		contexte`)
	pronouns = parse(`that|this|those|these|it|them|both|which|das|dies|dafur|darum|darauf|davon|beides|alles
		cela|ca|ceci|en charge*|en occup*`)
	subjects = parse("we|i|you|they|it|is|are|wir|ich|sie|ihr|es|ist|sind|nous|je|on|vous|il|est|sont")
)
