// Package importer brings a book in from a spreadsheet or another app's export, in three steps: sheet and cell read
// its bytes, infer turns rows into entries and explains every figure, and post lays them against the book. What is left in
// doubt about money it asks the owner, and until every question is answered it changes nothing.
package importer

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	json "github.com/go-json-experiment/json/v1"
	"github.com/google/uuid"

	"bahi/backend/internal/book"
	"bahi/backend/internal/importer/ask"
	"bahi/backend/internal/importer/infer"
	"bahi/backend/internal/importer/infer/layout"
	"bahi/backend/internal/importer/post"
	"bahi/backend/internal/importer/sheet"
	"bahi/backend/internal/ledger/refusal"
	"bahi/sync/journal"
)

// MaxBytes bounds a file, and a workbook once it is unpacked.
const MaxBytes = sheet.MaxBytes

// maxEntries bounds the memory of one import, which keeps a few bytes for each.
const maxEntries = 5_000_000

// Importer imports files into books.
type Importer struct {
	book *book.Book
	// running has a *rowCount for each shop with an import under way.
	running sync.Map
}

// New makes an Importer.
func New(books *book.Book) *Importer { return &Importer{book: books} }

// Request is one file, and what the owner has said about it.
type Request struct {
	Content  *io.SectionReader
	FileName string
	Mapping  Mapping
	DryRun   bool
	// StillWorking is called before the database is first used, and then for each batch of rows.
	StillWorking func()
}

// Mapping is what the owner has said about a file.
type Mapping struct {
	// Columns replaces the guessed role of some columns, which count from 0.
	Columns map[int]layout.Role `json:"columns"`
	// Answers is by a question's id, or by its kind for every question of that kind.
	Answers map[string]string `json:"answers"`
}

// ReadMapping reads a mapping's JSON. The empty text says nothing.
func ReadMapping(text string) (mapping Mapping, err error) {
	decoder := json.NewDecoder(strings.NewReader(cmp.Or(text, "{}")))
	decoder.DisallowUnknownFields()
	valid := decoder.Decode(&mapping) == nil
	for column, role := range mapping.Columns {
		valid = valid && column >= 0 && slices.Contains(layout.AllRoles, role)
	}
	if !valid {
		return mapping, refusal.OfField(refusal.BadValue, "mapping")
	}
	return mapping, nil
}

// Refusal is a file that cannot be imported as it stands. Nothing has been changed.
type Refusal struct {
	// Layout is nil if the file could not be read as a table.
	Layout *layout.View `json:"layout,omitempty"`
	// Questions has the open ones first. One with no way to answer it says what is wrong with the file.
	Questions []ask.Question `json:"questions"`
}

func (r *Refusal) Error() string { return r.Questions[0].Message }

// Unwrap gives the error's code.
func (r *Refusal) Unwrap() error { return refusal.New(refusal.ImportUnclear) }

// Details is what an answer to the request carries beside its message.
func (r *Refusal) Details() any { return r }

// rowCount counts the rows of one pass through a file.
type rowCount struct {
	done, total atomic.Int64
	posting     atomic.Bool
}

// Stage is how far an import has come.
type Stage struct {
	// Step is "reading" while the file is checked, and "posting" while it is compared with the book or written.
	Step  string `json:"step"`
	Done  int64  `json:"done"`
	Total int64  `json:"total"`
}

// Stage gives nil if this server is importing nothing for the shop.
func (im *Importer) Stage(shopID uuid.UUID) *Stage {
	found, _ := im.running.Load(shopID)
	progress, ok := found.(*rowCount)
	if !ok {
		return nil
	}
	stage := &Stage{"reading", progress.done.Load(), progress.total.Load()}
	if progress.posting.Load() {
		stage.Step = "posting"
	}
	return stage
}

// job is one import.
type job struct {
	Request
	interview *ask.Interview
	progress  rowCount
	today     string
	file      *sheet.File
	tables    []*layout.Table
	people    *post.People
	// checked says that the file by itself leaves nothing open.
	checked bool
	// onBatch is set for a trial, which runs when the request is already timed.
	onBatch func()
}

func newJob(request Request, today string) *job {
	return &job{Request: request, interview: ask.New(request.Mapping.Answers), people: post.NewPeople(), today: today}
}

// Import adds a file's rows to a book, all or none. A file that it cannot use as it stands gives a *Refusal.
func (im *Importer) Import(ctx context.Context, actor journal.Actor, request Request) (*post.Report, error) {
	j := newJob(request, im.book.Today())
	im.running.Store(actor.ShopID, &j.progress)
	defer im.running.CompareAndDelete(actor.ShopID, &j.progress)

	var report *post.Report
	var err error
	if j.file, err = sheet.Open(ctx, j.Content, layout.HeaderScore); err == nil {
		defer j.file.Close()
		report, err = im.run(ctx, actor, j)
	}
	if flaw, ok := errors.AsType[*sheet.Error](err); ok && ctx.Err() == nil {
		j.interview = ask.New(nil)
		err = j.interview.Stop(ask.Question{Kind: string(flaw.Flaw), Cell: ask.Cell{Row: flaw.Row}})
	}
	var view *layout.View
	if len(j.tables) > 0 {
		view = j.tables[0].View()
	}
	switch {
	case errors.Is(err, ask.ErrOpen):
		return nil, &Refusal{view, j.questions(ctx, false)}
	case err != nil:
		return nil, err
	}
	if report.Message = "Import successful"; j.DryRun {
		report.Message = "Nothing has been imported yet"
	}
	report.DryRun, report.Layout = j.DryRun, view
	report.Questions, report.Notices, report.Proofs = j.questions(ctx, !j.DryRun), j.interview.Notices, j.interview.Proofs
	return report, nil
}

func (im *Importer) run(ctx context.Context, actor journal.Actor, j *job) (*post.Report, error) {
	// The file is checked whole before the shop is locked.
	if err := j.check(ctx); err != nil {
		return nil, err
	}
	j.checked = true
	name, fingerprint := ask.Shorten(strings.ReplaceAll(strings.ToValidUTF8(j.FileName, "?"), "\x00", "")), sha256.New()
	if _, err := io.Copy(fingerprint, io.MultiReader(strings.NewReader(name+"\x00"), io.NewSectionReader(j.Content, 0, j.Content.Size()))); err != nil {
		return nil, err
	}
	j.StillWorking()
	j.progress.posting.Store(true)
	checked := post.File{FileName: name, Fingerprint: hex.EncodeToString(fingerprint.Sum(nil)), People: j.people, Each: j.readAgain, StillWorking: j.StillWorking}
	return post.Post(ctx, im.book, actor, checked, j.interview, j.DryRun)
}

// check asks everything that can be asked without the book, and finds the file's people.
func (j *job) check(ctx context.Context) (err error) {
	if j.tables, err = layout.Find(ctx, j.file, j.Mapping.Columns, j.interview, j.counting(&j.progress.total)); err != nil {
		return err
	}
	lines := 0
	err = infer.Read(ctx, j.tables, j.interview, j.counting(&j.progress.done), func(l infer.Line) error {
		if lines++; lines > maxEntries || j.people.Count() > infer.MaxPeople {
			return j.interview.Stop(ask.Question{Kind: "tooManyRows"})
		}
		if l.Date > j.today {
			j.interview.Note("futureDate", l.Source)
		}
		j.people.Note(l, j.interview)
		return nil
	})
	if err == nil && lines == 0 {
		return j.interview.Stop(ask.Question{Kind: "noRows"})
	}
	j.people.TellApart(j.interview)
	return cmp.Or(err, j.interview.Done())
}

func (j *job) counting(rows *atomic.Int64) func() {
	return func() {
		if rows.Add(1)%2000 == 0 && j.onBatch != nil {
			j.onBatch()
		}
	}
}

func (j *job) readAgain(ctx context.Context, emit func(infer.Line) error) error {
	j.progress.done.Store(0)
	return infer.Read(ctx, j.tables, j.interview.Quiet(), j.counting(&j.progress.done), emit)
}

// PreviewUndo says what Undo would do.
func (im *Importer) PreviewUndo(ctx context.Context, shopID uuid.UUID, id string, stillWorking func()) (post.UndoPreview, error) {
	return post.PreviewUndo(ctx, im.book, shopID, id, stillWorking)
}

// Undo takes an import out again.
func (im *Importer) Undo(ctx context.Context, actor journal.Actor, id string, stillWorking func()) (post.Undone, error) {
	return post.Undo(ctx, im.book, actor, id, stillWorking)
}
