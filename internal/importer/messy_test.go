package importer_test

import (
	"fmt"
	"strings"
	"testing"

	"precedent/internal/importer"
	"precedent/internal/reconcile"
)

// Invented sheets, with totals worked out by hand. One that has an answer must be refused without it.
func TestMessySheetsAreReadRightOrAskedAbout(t *testing.T) {
	long := "Project,Task,Actual\n"
	for i := range 6000 {
		long += fmt.Sprintf("Boat %d,Chore %d,2\n", i/4, i)
	}
	for name, c := range map[string]struct {
		file, answer string
		want         importer.Figures
	}{
		"weeks in a timesheet": {`Date,Who,Task,Hours
2024-03-04,Ida,Sand,4
2024-03-05,Ida,Oil,4
,,Week 10,8
2024-03-11,Ida,Sand,3
2024-03-12,Ida,Tar,5
,,Week 11,8`, "", importer.Figures{Actual: 16}},
		"a budget for each phase": {`Task,Budget h,Actual
Hull,10,12
  Sand,,5
  Oil,,7
Rig,6,4
  Mast,,1
  Rope,,3`, "", importer.Figures{Estimated: 16, Actual: 16}},
		"a total at the top of each project": {`Projekt;Aufgabe;Soll;Ist
Steg;Gesamt;9;11
;Pfähle;4;5
;Bohlen;5;6
Boje;Gesamt;3;2
;Kette;3;2`, "", importer.Figures{Estimated: 12, Actual: 13}},
		"a project's row has its name as the task": {`Project,Task,Actual
Jetty,Jetty,8
Jetty,Piles,4
Jetty,Planks,4
Buoy,Chain,3`, "sums totals", importer.Figures{Actual: 11}},
		"numbers in the titles": {`Tâche;Prévu;Réalisé
1. Coque;10;12,5
1.1 Ponçage;4;5
1.2 Vernis;6;7,5
2. Voile;3;3
TOTAL GÉNÉRAL;13;15,5`, "", importer.Figures{Estimated: 13, Actual: 15.5}},
		"numbers in a later column": {`Project,WBS,Task,Actual
Jetty,1,Frame,8
Jetty,1.1,Piles,4
Jetty,1.2,Beams,4
Jetty,2,Lamp,8
Jetty,3,Rail,2`, "", importer.Figures{Actual: 18}},
		"dashes for levels": {`Task,Actual
Frame,8
- Piles,4
- Beams,4
Lamp,8
Rail,2`, "", importer.Figures{Actual: 18}},
		"a column for the level": {`Level,Task,Actual
1,Frame,8
2,Piles,4
2,Beams,4
1,Lamp,8
1,Rail,2`, "", importer.Figures{Actual: 18}},
		"a column for the parent": {`ID,Task,Parent,Actual
7,Lamp,,8
8,Frame,,8
9,Piles,Frame,4
10,Beams,Frame,4
11,Rail,,2`, "", importer.Figures{Actual: 18}},
		"a phase's row has no task": {`Phase,Task,Who,Planned,Actual
Frame,Piles,Ida,4,5
Frame,Beams,Tom,4,3
Frame,,,8,8
Deck,Planks,Ida,6,7
Deck,,,6,7`, "", importer.Figures{Estimated: 14, Actual: 15}},
		"a customer's total": {`Customer,Project,Task,Actual
Quay,Jetty,Piles,4
Quay,Buoy,Chain,4
Quay,,,8
Dock,Crane,Paint,2
Dock,Ramp,Paint,6
Dock,,,8`, "", importer.Figures{Actual: 16}},
		"the word for a total in a column of notes": {`Task,Planned,Actual,Remark
Piles,4,5,total loss of one
Beams,4,3,
,8,8,<- both`, "", importer.Figures{Estimated: 8, Actual: 8}},
		"a running total": {`Date,Task,Hours,So far
2024-03-04,Sand,4,4
2024-03-05,Oil,2.5,6.5`, "column actual=Hours", importer.Figures{Actual: 6.5}},
		"hours for each trade": {`Task,Planned,Actual,Painter h
Piles,4,5,2
Beams,4,3,1`, "column actual=Actual", importer.Figures{Estimated: 8, Actual: 8}},
		"from and to": {`Datum;Von;Bis;Pause;Stunden;Tätigkeit;KW
04.03.2024;08:00;12:30;0:30;4;Schleifen;10
05.03.2024;09:00;11:00;;2;Ölen;10`, "", importer.Figures{Actual: 6}},
		"totals with a remark": {`Task,Planned,Actual
Piles,4,5
Beams,4,3
Total (without travel),8,8
Travel,1,2
Gesamtaufwand,9,10`, "sums totals", importer.Figures{Estimated: 9, Actual: 10}},
		"a stale subtotal": {`Task,Planned,Actual
Piles,4,5
Beams,4,3
Subtotal frame,8,7
Lamp,1,2`, "sums totals", importer.Figures{Estimated: 9, Actual: 10}},
		"a subtotal that no longer adds up": {`Task,Actual
Piles,5
Beams,3
Zwischensumme Rahmen,7
Lamp,2`, "sums totals", importer.Figures{Actual: 10}},
		"rows below the total": {`Task,Planned,Actual
Piles,4,5
Beams,4,6
Total,8,11
Over budget,,3
Hourly rate,,120`, "sums totals", importer.Figures{Estimated: 8, Actual: 11}},
		"a project's row that exceeds its jobs": {`Project,Task,Planned,Actual
Jetty,,20,15
,Piles,4,5
,Beams,4,6`, "", importer.Figures{Estimated: 8, Actual: 15}},
		"one subtotal in 6,000 rows": {long + "Raft,Phase 1,8\nRaft,Logs,4\nRaft,Rope,4\nRaft,Flag,1\n", "sums totals",
			importer.Figures{Actual: 12009}},
		"a total over more groups than are tried one by one": {long + ",Year total,12000\n", "",
			importer.Figures{Actual: 12000}},
		"entries without a task": {`Date,Who,Project,Task,Hours
2024-03-04,Ida,Boat,Sand,4
2024-03-05,Ida,Boat,Oil,4
2024-03-06,Ida,Boat,,8`, "", importer.Figures{Actual: 16}},
		"types in place of titles": {`Project,Type,Actual
Boat,Hull,3
Boat,Rig,5`, "", importer.Figures{Actual: 8}},
		"OpenProject": {`id,Subject,Type,Project,Parent,Work,Spent time
YARD-1,Hull,Phase,Boat,,2,12
YARD-2,Deck,Task,Boat,Phase YARD-1: Hull,3,9
YARD-3,Oil,Task,Boat,Task YARD-2: Deck,4,5`, "", importer.Figures{Estimated: 9, Actual: 12}},
		"Odoo": {`Project,Title,Stage,Parent Task,Allocated Time,Time Spent
Boat,Hull,Done,,10,1
Boat,Oil,Done,Hull,4,5
Raft,Hull,Done,,3,1
Raft,Logs,Done,Hull,6,2`, "", importer.Figures{Estimated: 16, Actual: 9}},
		"YouTrack": {`Issue Id,Summary,State,Subtask of,Estimation,Spent time
YD-1,Hull,Fixed,,600,480
YD-2,Oil,Fixed,YD-1,240,480`, "", importer.Figures{Estimated: 10, Actual: 8}},
		"Asana": {`Task ID,Created At,Completed At,Name,Projects,Parent task,Estimated time,Actual time
7,2024-03-01,2024-03-15,Hull,Boat,,2:00,1:00
8,2024-03-01,2024-03-15,Oil,,Hull,4:00,5:00`, "", importer.Figures{Estimated: 6, Actual: 6}},
	} {
		t.Run(name, func(t *testing.T) {
			reading := readText(t, c.file+"\n")
			if c.answer != "" {
				if option, _, _ := strings.Cut(c.answer, " "); len(reading.Main().Questions) == 0 ||
					reading.Main().Questions[0].Option != option {
					t.Errorf("%s was not asked for: %v", option, reading.Err())
				}
				reading = readText(t, c.file+"\n", c.answer)
			}
			projects, err := reconcile.Projects(t.Context(), today, reading.Batch)
			if err != nil || reading.Err() != nil {
				t.Fatal(err, reading.Err())
			}
			var got importer.Figures
			for _, project := range projects {
				for _, job := range project.Jobs {
					got.Estimated, got.Actual = got.Estimated+job.Estimated.Value, got.Actual+job.Actual.Value
				}
			}
			if counted := reading.Main().Account.Shares[importer.Counted].Figures; got != c.want || counted != c.want {
				t.Errorf("the history has %v and the account %v, want %v", got, counted, c.want)
			}
		})
	}
}
