// Package post lays a file that has been understood against the book, and writes what is new in it.
package post

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"bahi/backend/internal/book"
	"bahi/backend/internal/importer/ask"
	"bahi/backend/internal/importer/infer"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/balances"
	"bahi/backend/internal/ledger/bounds"
	"bahi/backend/internal/ledger/meaning"
	"bahi/backend/internal/ledger/money"
	"bahi/backend/internal/ledger/refusal"
	"bahi/sync/journal"
)

const batchSize = 2000

// File is a file that leaves nothing open by itself.
type File struct {
	FileName, Fingerprint string
	People                *People
	// Each reads its lines again.
	Each func(context.Context, func(infer.Line) error) error
	// StillWorking is called for each batch of rows.
	StillWorking func()
}

// posting is one file on its way into a book. A dry run takes the same steps with no writer.
type posting struct {
	File
	*ask.Interview
	book   *book.Book
	reader *book.Reader
	writer *book.Writer

	today   string
	imports []book.Import
	// importedBefore says that this very file has been imported, and not undone.
	importedBefore bool
	accounts       []*account
	// compared is false for an empty book, where every line is added. statuses and owners are by a line's index.
	compared bool
	statuses []status
	owners   []*account
	// held has the versions of the book's rows that the file has too.
	held   []int64
	cash   *book.ClosedCash
	report Report
	// given and received add up the entries that are added.
	given, received money.Paise
}

// Post adds a file to a book, all or none. It gives ask.ErrOpen if the book raises a question.
func Post(ctx context.Context, books *book.Book, actor journal.Actor, file File, iv *ask.Interview, dryRun bool) (*Report, error) {
	p := &posting{File: file, Interview: iv, book: books, report: Report{Sample: []SampleEntry{}}}
	if dryRun {
		return &p.report, books.Read(ctx, actor.ShopID, func(r *book.Reader) error { p.reader = r; return p.post(ctx) })
	}
	actor.Source = journal.FromImport
	return &p.report, books.Apply(ctx, actor, func(w *book.Writer) error {
		p.reader, p.writer = &w.Reader, w
		before := w.Head()
		if err := p.post(ctx); err != nil || w.Head() == before {
			return err
		}
		return p.record(ctx, before.Version)
	})
}

func (p *posting) post(ctx context.Context) error {
	inBook, err := p.reader.Accounts(ctx)
	if err != nil {
		return err
	}
	if p.imports, err = p.reader.Imports(ctx); err != nil {
		return err
	}
	if p.cash, err = p.reader.ClosedCash(ctx); err != nil {
		return err
	}
	p.today = p.book.Today()
	p.importedBefore = slices.ContainsFunc(p.imports, func(made book.Import) bool { return !made.Undone && made.Fingerprint == p.Fingerprint })
	match := func(ctx context.Context) error { return p.match(ctx, inBook) }
	for _, step := range []func(context.Context) error{match, p.compare, p.postCustomers, p.postEntries, p.askAboutEarlierReading, p.postListed} {
		if err := cmp.Or(step(ctx), p.Done()); err != nil {
			return err
		}
	}
	p.report.ClosedDays, p.report.Balances = p.cash.Days(), make([]AccountBalance, len(p.accounts))
	for i, a := range p.accounts {
		p.report.Balances[i] = a.summary()
	}
	return p.checkPlan(ctx, inBook)
}

// askAboutEarlierReading stops a change of mind from adding a second reading of a file to the first.
func (p *posting) askAboutEarlierReading(context.Context) error {
	if p.report.EntriesAdded > 0 && slices.ContainsFunc(p.imports, func(made book.Import) bool {
		return !made.Undone && made.Fingerprint == p.Fingerprint && made.Entries > len(p.held)
	}) {
		p.Choose(ask.Question{Kind: "readBefore"}, ask.Adds(ask.Add, p.given, -p.received))
	}
	return nil
}

func (p *posting) record(ctx context.Context, afterVersion int64) error {
	versions, err := p.reader.CustomerVersions(ctx)
	if err != nil {
		return err
	}
	for _, a := range p.accounts {
		if version := versions[a.ID]; version > 0 && version <= afterVersion {
			p.held = append(p.held, version)
		}
	}
	p.report.ID = OptionalID(ledger.NewID())
	return p.writer.RecordImport(ctx, book.Import{
		ID: string(p.report.ID), AfterVersion: afterVersion, Entries: p.report.EntriesAdded, Customers: p.report.CustomersAdded,
		FileName: p.FileName, Fingerprint: p.Fingerprint, Held: runsOf(p.held),
	})
}

// eachBatch reads the file's entries, which are its lines but for a list's.
func (p *posting) eachBatch(ctx context.Context, visit func([]matchedLine) error) error {
	batch, seen, index := make([]matchedLine, 0, batchSize), occurrences{}, 0
	flush := func() error {
		defer func() { batch = batch[:0] }()
		p.StillWorking()
		return visit(batch)
	}
	err := p.Each(ctx, func(l infer.Line) error {
		if l.Listed {
			return nil
		}
		m := p.People.of(l)
		ids := p.idsOf(seen, m, l)
		if index < len(p.statuses) && p.statuses[index] == addedAsAlternate {
			ids.own = ids.alternate
		}
		batch, index = append(batch, matchedLine{l, ids, index, m.account}), index+1
		if len(batch) < batchSize {
			return nil
		}
		return flush()
	})
	if err != nil {
		return err
	}
	return flush()
}

func (p *posting) postEntries(ctx context.Context) error {
	if p.compared && !slices.ContainsFunc(p.statuses, func(s status) bool { return s < known }) {
		return nil
	}
	return p.eachBatch(ctx, func(batch []matchedLine) error {
		if p.compared {
			batch = slices.DeleteFunc(batch, func(l matchedLine) bool { return p.statuses[l.index] >= known })
		}
		return p.addEntries(ctx, batch)
	})
}

// addEntries brings back those that an undo took out, as the file now has them.
func (p *posting) addEntries(ctx context.Context, lines []matchedLine) error {
	var ids []string
	for _, l := range lines {
		if p.compared && !l.account.isNew {
			ids = append(ids, l.own)
		}
	}
	held, err := p.reader.EntriesByID(ctx, ids)
	if err != nil {
		return err
	}
	operations := make([]book.Operation, 0, len(lines))
	for _, l := range lines {
		fields := Fields(l.Line, p.dateOf(l.Line))
		if undone, exists := held[l.own]; exists {
			operations = append(operations, restore(undone.Entry, l, fields)...)
		} else {
			fields["customerId"] = l.account.ID
			operations = append(operations, book.Operation{Command: ledger.AddEntry{ID: l.own, Fields: fields}})
		}
		p.cash.Replace(ledger.Entry{}, ledger.Entry{
			Date: p.dateOf(l.Line), Type: typeOf(l.Due), AmountPaise: l.Due.Abs(), Mode: cmp.Or(l.Mode, ledger.DefaultMode(typeOf(l.Due), l.account.Kind)),
		})
		l.account.added, l.account.change = l.account.added+1, l.account.change+l.Due
		p.given, p.received = p.given+max(l.Due, 0), p.received+max(-l.Due, 0)
		if p.report.EntriesAdded++; len(p.report.Sample) < sampleEntries {
			p.report.Sample = append(p.report.Sample, SampleEntry{
				l.Source.Row, p.dateOf(l.Line), l.Name, typeOf(l.Due), ask.Rupees(l.Due.Abs()), noteOf(l.Line),
			})
		}
	}
	return p.write(ctx, operations)
}

func restore(undone ledger.Entry, l matchedLine, fields ledger.Values) []book.Operation {
	back := book.Operation{ID: ledger.NewID(), Command: ledger.RestoreEntry{ID: undone.ID, Base: undone.History.Base()}}
	changes := ledger.Values{}
	if l.Mode == "" {
		fields["mode"] = ledger.DefaultMode(undone.Type, l.account.Kind)
	}
	for field, was := range map[string]string{"mode": undone.Mode, "category": undone.Category, "note": undone.Note, "date": undone.Date} {
		if fields[field] != was && (field != "date" || !l.Listed) {
			changes[field] = fields[field]
		}
	}
	if len(changes) == 0 {
		return []book.Operation{back}
	}
	return []book.Operation{back, {Command: ledger.EditEntry{ID: undone.ID, Base: back.ID, Fields: changes}}}
}

// Fields gives a line as an entry with no customer yet.
func Fields(l infer.Line, date string) ledger.Values {
	category := categoryOf(l.Category)
	if l.Opening || l.Listed {
		category = meaning.OpeningCategory
	}
	return ledger.Values{
		"type": typeOf(l.Due), "amountPaise": l.Due.Abs(), "date": date, "note": noteOf(l), "category": category, "mode": l.Mode,
	}
}

func typeOf(due money.Paise) string {
	if due < 0 {
		return ledger.Received
	}
	return ledger.Given
}

func noteOf(l infer.Line) string {
	note := l.Note
	if l.Reference != "" && len(note)+len(l.Reference)+2 <= bounds.MaxNote {
		note = strings.TrimSpace(note + " #" + l.Reference)
	}
	return note
}

func (p *posting) dateOf(l infer.Line) string { return cmp.Or(l.Date, l.FirstDate, p.today) }

func (p *posting) write(ctx context.Context, operations []book.Operation) error {
	if p.writer == nil {
		return nil
	}
	return doAll(ctx, p.writer, operations, p.StillWorking)
}

// doAll fails at the first refusal, since an import is all or nothing.
func doAll(ctx context.Context, w *book.Writer, operations []book.Operation, stillWorking func()) error {
	for batch := range slices.Chunk(operations, batchSize) {
		stillWorking()
		if err := w.DoAll(ctx, batch...); err != nil {
			return err
		}
	}
	return nil
}

func (p *posting) checkPlan(ctx context.Context, inBook []balances.Account) error {
	if held, err := p.book.HeldToFreePlan(ctx, p.reader); err != nil || !held {
		return err
	}
	inUse := len(slices.DeleteFunc(inBook, func(a balances.Account) bool { return a.Archived }))
	if p.report.CustomersAdded > 0 && inUse+p.report.CustomersAdded > bounds.FreeCustomers || slices.ContainsFunc(p.accounts, func(a *account) bool {
		return a.ID != "" && a.added > 0 && int(a.Balance.Entries)+a.added > bounds.FreeEntriesPerCustomer
	}) {
		return refusal.New(refusal.PlanLimit)
	}
	return nil
}
