package sample

import (
	"encoding/json"
	"sync"

	"precedent/data/agency"
)

// vocabulary is the content of the files in data/agency.
type vocabulary struct {
	Jobs     map[string]jobKind
	Combined []combination
	Kinds    []projectKind
	Lessons  struct{ Over, Under []string }

	Starts, Ends, Trades, People, Syllables, Endings, Seasons []string
}

type jobKind struct {
	Type     string
	Hours    float64  // usually quoted in a project of scale 1
	Overrun  float64  // typical actual / estimated
	Unquoted float64  // the chance that it is worked but missing from the offer
	Titles   []string // the first is the commonest
	Details  []string // sometimes added to the title
	Unit     string   // in which it is counted, if it is
	Count    float64  // how many of them take Hours
}

// combination is two jobs that are sometimes quoted as one.
type combination struct{ Title, First, Second string }

type projectKind struct {
	Division                  string
	Share                     int      // of all projects, in percent
	Scale                     float64  // of its jobs' hours
	Titles                    []string // @ stands for a product, # for the season
	Always, Mostly, Sometimes []string // keys of jobs
}

// phases lists the job types in the order in which they are quoted and worked.
var phases = []string{
	"Consulting", "Concept", "Text", "Photo and film", "Design", "Layout", "Development", "Content",
	"Corrections", "Production", "Testing", "Launch", "Project management",
}

var loadVocabulary = sync.OnceValue(func() *vocabulary {
	v := &vocabulary{}
	for _, file := range [][]byte{agency.Work, agency.Names} {
		if err := json.Unmarshal(file, v); err != nil {
			panic("the embedded sample vocabulary is malformed: " + err.Error())
		}
	}
	return v
})
