package importer

import (
	"context"

	"bahi/backend/internal/importer/ask"
	"bahi/backend/internal/importer/infer/layout"
	"bahi/backend/internal/importer/post"
	"bahi/backend/internal/importer/sheet"
)

// maxTrialRows bounds the rows that one request reads again for the sake of outcomes.
const maxTrialRows = 1_000_000

// questions gives the job's questions, each with the outcome of every answer. An answer that bears on the whole file,
// such as which sheet to take, has its outcome from a trial: the file is read again with that answer.
// Once the import has been made, the other answers are not worth that.
func (j *job) questions(ctx context.Context, isMade bool) []ask.Question {
	type trialKey struct{ sheet, id, answer string }
	tried, rows := map[trialKey]ask.Outcome{}, int64(0)
	return j.interview.Questions(func(q *ask.Question, answer string) ask.Outcome {
		file, columns := j.partAbout(q, answer)
		if answer == q.Answer && j.checked && (len(j.tables) == 1 || file == j.file) {
			return j.people.Outcome(false)
		}
		key := trialKey{id: q.ID, answer: answer}
		if answer == "trustRows" { // it changes nothing, so every such question has the same outcome
			if key.id = ""; file != j.file {
				key.sheet = q.Sheet
			}
		}
		if _, done := tried[key]; !done && !isMade && rows < maxTrialRows {
			trial := &job{interview: j.interview.Trial(q.ID, answer), people: post.NewPeople(), file: file, today: j.today}
			trial.Mapping.Columns, trial.onBatch = columns, j.StillWorking
			stopped := trial.check(ctx) != nil
			tried[key], rows = trial.people.Outcome(stopped || trial.interview.Guessed), rows+trial.progress.total.Load()
		}
		return tried[key]
	})
}

// partAbout narrows the file to the one sheet that an answer concerns, if there is one.
func (j *job) partAbout(q *ask.Question, answer string) (*sheet.File, map[int]layout.Role) {
	for _, s := range j.file.Sheets {
		if q.Kind == "sheet" && answer == "sheet:"+s.Name {
			return &sheet.File{Sheets: []sheet.Sheet{s}}, j.Mapping.Columns
		}
	}
	for _, t := range j.tables {
		// Only the question of whose account a sheet is can stand for several sheets.
		if t.Name == q.Sheet && (q.Kind != "party" || q.Count == 1) {
			return &sheet.File{Sheets: []sheet.Sheet{t.Sheet}}, t.Chosen
		}
	}
	return j.file, j.Mapping.Columns
}
