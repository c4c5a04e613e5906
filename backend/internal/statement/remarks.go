package statement

import (
	"context"
	"crypto/sha256"
	"fmt"
	"time"

	"bahi/backend/internal/book"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/agreements"
	"bahi/backend/internal/ledger/balances"
	"bahi/backend/internal/ledger/bounds"
	"bahi/backend/internal/ledger/calendar"
	"bahi/backend/internal/ledger/refusal"
	"bahi/backend/internal/ledger/rules"
	"bahi/sync/journal"
)

// These bound what one link can put in a book. They are counted in the book, so they hold across servers.
const (
	maxRemarksADay     = 10
	maxWaitingMessages = 20
)

// A Form is what a link's page posts.
type Form struct {
	// EntryID is the entry that is questioned, or "" to agree to the balance.
	EntryID string
	// Seen names what the page showed.
	Seen    string
	Message string
}

// Say records an agreement or a question. A repeat records nothing, and is no error. The refusals that a page can
// explain are EditConflict for a page that was out of date, TooManyAttempts, and those of a blank or bad message.
func (l *Links) Say(ctx context.Context, token string, form Form) error {
	link, err := l.resolve(ctx, token)
	if err != nil {
		return err
	}
	// Under the shop's lock, so that the book cannot change between the check and the record.
	return l.books.Apply(ctx, journal.Actor{ShopID: link.shopID, Source: journal.FromLink}, func(w *book.Writer) error {
		account, err := link.account(ctx, &w.Reader)
		if err != nil {
			return err
		}
		now := l.books.Now()
		since := now.Add(-24 * time.Hour)
		live, err := w.LiveRemarks(ctx, account.ID, since)
		if err != nil {
			return err
		}
		said, err := l.remarkOf(ctx, &w.Reader, account, form, now)
		if err != nil {
			return err
		}
		recent, waiting := 0, 0
		for _, earlier := range live {
			if isRepeat(earlier, said) {
				return nil
			}
			if earlier.CreatedAt > calendar.Instant(since) {
				recent++
			}
			if earlier.Note != "" && !earlier.Handled {
				waiting++
			}
		}
		if recent >= maxRemarksADay || said.Note != "" && waiting >= maxWaitingMessages {
			return refusal.New(refusal.TooManyAttempts)
		}
		said.ID = ledger.NewID()
		return w.DoAll(ctx, book.Operation{Command: ledger.AddRemark{Said: said}, At: now})
	})
}

func isRepeat(a, b ledger.Remark) bool {
	return a.EntryID == b.EntryID && a.Date == b.Date && a.SeenPaise == b.SeenPaise && a.Note == b.Note && a.Fingerprint == b.Fingerprint
}

// remarkOf takes every figure from the book, and none from the form.
func (l *Links) remarkOf(ctx context.Context, r *book.Reader, account balances.Account, form Form, now time.Time) (said ledger.Remark, _ error) {
	message, err := rules.CleanText("message", form.Message, bounds.MaxNote)
	if err == nil {
		message, err = rules.CleanText("message", rules.OneLine(message), bounds.MaxMessage)
	}
	if err != nil {
		return said, err
	}
	if form.EntryID != "" {
		entry, err := entryIn(ctx, r, account, form.EntryID)
		switch {
		case err != nil:
			return said, err
		case entry == nil || form.Seen != seenEntry(*entry):
			return said, refusal.New(refusal.EditConflict)
		case message == "":
			return said, refusal.New(refusal.ReasonRequired)
		}
		return ledger.Remark{
			CustomerID: account.ID, Purpose: ledger.Question, EntryID: entry.ID, Date: entry.Date, SeenPaise: entry.AmountPaise, Note: message,
		}, nil
	}
	version, err := r.StatementVersion(ctx, account)
	if err != nil {
		return said, err
	}
	if form.Seen != seenAccount(version, calendar.DateInIndia(now)) {
		return said, refusal.New(refusal.EditConflict)
	}
	entries, err := r.EntriesToAgree(ctx, account)
	said = agreements.Agree(account.ID, entries, now)
	said.Note = message
	return said, err
}

// entryIn gives nil for an entry that the account's page does not show.
func entryIn(ctx context.Context, r *book.Reader, account balances.Account, id string) (*ledger.Entry, error) {
	if clean, _ := ledger.ParseID("id", id); clean != id {
		return nil, nil
	}
	found, err := r.Entries(ctx, []string{id})
	if len(found) == 0 || found[0].Deleted || !account.Holds(found[0].CustomerID) {
		return nil, err
	}
	return &found[0], err
}

func seenAccount(version, today string) string { return digest(version, today) }

func seenEntry(entry ledger.Entry) string {
	return digest(entry.ID, entry.Type, entry.AmountPaise, entry.Date)
}

func digest(parts ...any) string {
	sum := sha256.Sum256(fmt.Appendln(nil, parts...))
	return tokens.EncodeToString(sum[:12])
}

// stands is remembered, since finding out reads the whole account.
func (l *Links) stands(ctx context.Context, r *book.Reader, account balances.Account, version string, agreement ledger.Remark) (bool, error) {
	return l.verdicts.of(digest(version, agreement.ID), func() (bool, error) {
		entries, err := r.EntriesToAgree(ctx, account)
		return agreements.Stands(agreement, entries), err
	})
}
