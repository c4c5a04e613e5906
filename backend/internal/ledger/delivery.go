package ledger

import (
	"fmt"
	"hash/fnv"
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"

	"bahi/backend/internal/ledger/bounds"
	"bahi/backend/internal/ledger/calendar"
	"bahi/backend/internal/ledger/meaning"
	"bahi/backend/internal/ledger/refusal"
)

// A delivery is the entry for one standing order and date. Its id is the same on every device, so an addition can find
// it there already. Its mark is what was said of the day: it is deleted for a skip, and has also lost its quantity once
// the mark is taken back. The app has these rules in ledger/kinds/marks.ts.

// DeliveryID holds the day's number, so two days of an order never share one. Both arguments must be valid.
func DeliveryID(orderID, date string) string {
	day, _ := time.Parse(time.DateOnly, date)
	number := int(day.Sub(time.Date(bounds.FirstYear, 1, 1, 0, 0, 0, 0, time.UTC)).Hours()) / 24
	hash := fnv.New32a()
	_, _ = hash.Write([]byte(orderID + " " + date))
	return fmt.Sprintf("%08x-%04x%s", hash.Sum32(), number, orderID[13:])
}

// IsDelivery is true of a skipped day's entry too.
func (e Entry) IsDelivery() bool { return e.StandingOrderID != "" }

// IsUnmarked tells whether a delivery's mark was taken back, so that its day is offered again.
func (e Entry) IsUnmarked() bool { return e.Deleted && e.QuantityMilli == 0 }

func checkDelivery(e Entry) error {
	switch {
	case !e.IsDelivery() && (e.QuantityMilli != 0 || e.RatePaise != 0):
		return refusal.OfField(refusal.BadValue, "standingOrderId")
	case !e.IsDelivery():
		return nil
	case e.RatePaise == 0:
		return refusal.OfField(refusal.BadDeliveryRate, "ratePaise")
	case e.ID != DeliveryID(e.StandingOrderID, e.Date):
		return refusal.OfField(refusal.EntryOfDelivery, "date")
	case e.CustomerID == "" || e.PaymentFor != "" || (Entry{Type: e.Type, Mode: e.Mode, Category: e.Category}).Meaning(Buyer) != meaning.Sale:
		return refusal.New(refusal.EntryOfDelivery)
	}
	return nil
}

func (e Entry) isSameDelivery(other Entry) bool {
	return e.IsDelivery() && e.StandingOrderID == other.StandingOrderID && e.Date == other.Date
}

// markFields change together, since half of one mark and half of another would be a third.
var markFields = Values{deleted: nil, "quantityMilli": nil, "ratePaise": nil, "amountPaise": nil}

func (e Entry) mark() Values { return declared[Entry]().pick(&e, markFields) }

// isMarking tells an edit that says whether a day was delivered. No other edit may set this flag.
func (v Values) isMarking() bool { _, is := v[deleted]; return is }

func (v Values) isUnmarking() bool { return v[deleted] == true && v["quantityMilli"] == "" }

// checkMarking refuses a mark that is not whole, or that comes with anything else.
func checkMarking(values Values) error {
	if len(values) != len(markFields) || len(onlyMark(values)) != len(markFields) {
		return refusal.OfField(refusal.BadValue, deleted)
	}
	return nil
}

// hasMarkOf takes two skips to be the same, whatever each would have charged.
func (e Entry) hasMarkOf(other Entry) bool {
	if e.Deleted || other.Deleted {
		return e.Deleted == other.Deleted && e.IsUnmarked() == other.IsUnmarked()
	}
	return e.QuantityMilli == other.QuantityMilli && e.RatePaise == other.RatePaise && e.AmountPaise == other.AmountPaise
}

// A mark is known by when it was typed, since a row does not keep the id of the mutation that added it.

// standing gives the equal marks that hold the day as it is: the one that made it so and its repeats, less those undone.
func (e Entry) standing() []Change {
	if e.IsUnmarked() {
		return nil
	}
	marks := []Change{{At: e.CreatedAt, By: e.CreatedBy}}
	for _, change := range e.History {
		switch {
		case change.Op == OpRepeat:
			marks = append(marks, change)
		case change.Op == OpWithdraw:
			marks = slices.DeleteFunc(marks, change.undoes)
		case len(onlyMark(change.Old)) > 0:
			marks = []Change{change}
		}
	}
	return marks
}

func (c Change) undoes(mark Change) bool { return slices.Contains(c.Undoes, mark.At) }

// spares tells whether a mark stands that an Undo does not name.
func (e Entry) spares(undo Change) bool { return len(slices.DeleteFunc(e.standing(), undo.undoes)) > 0 }

// hasHad tells whether a mark has reached the day before, by whatever way.
func (e Entry) hasHad(at string, mark Entry) bool {
	for change, before := range Earlier(e) {
		if change.At == at && change.Op != OpWithdraw && e.hasMarkOf(mark) {
			return true
		}
		e = before
	}
	return e.CreatedAt == at && e.hasMarkOf(mark)
}

// markAgain adds a delivery that the book has. An equal one is a repeat, and another replaces only no mark, or one seen.
func (ws *WorkingSet) markAgain(stored, added Entry, seen Values, s Signature) (Effect, error) {
	_, isListed := stored.History.find(s.ID)
	switch isEqual := stored.hasMarkOf(added); {
	case stored.hasHad(calendar.Instant(s.At), added), isListed && isEqual:
		return Effect{}, nil
	case len(seen) == 0 && !isListed && !isEqual && !stored.IsUnmarked():
		return Effect{}, refusal.OfField(refusal.EditConflict, "quantityMilli")
	}
	return ws.changeEntry(stored.ID, Step{Change: s.change(OpEdit, nil), Values: added.mark(), seen: seen}, s)
}

// takeMark is take for an edit that marks a day. It replaces only the whole mark that it saw, or none, and an Undo only
// the marks that it names. One that is taken and leaves the day as it was is a trace: see recorded.
func (e Entry) takeMark(wanted Step) (_ Entry, taken bool, err error) {
	d, changed, saw := declared[Entry](), e, e
	if err := d.set(&changed, wanted.Values, false); err != nil {
		return e, false, err
	}
	isSeen := d.set(&saw, onlyMark(wanted.seen), false) == nil && e.hasMarkOf(saw)
	meetsAnother := len(wanted.Undoes) > 0 && e.spares(wanted.Change)
	switch {
	case changed.IsUnmarked() && (meetsAnother || e.IsUnmarked()):
		return e, wanted.replayed || slices.ContainsFunc(e.standing(), wanted.undoes), nil
	case e.hasMarkOf(changed):
		return e, !e.hasHad(wanted.At, changed), nil
	case meetsAnother, !isSeen && !e.IsUnmarked():
		return e, false, refusal.OfField(refusal.EditConflict, "quantityMilli")
	}
	return changed, true, nil
}

// recorded gives a step that was taken as the history is to have it.
func (s Step) recorded(before, after Entry) Change {
	change := s.Change
	switch {
	case !before.IsDelivery() || s.Op != OpEdit || !s.Values.isMarking() || !before.hasMarkOf(after):
	case s.Values.isUnmarking():
		change.Op = OpWithdraw
	default:
		change.Op, change.Undoes = OpRepeat, nil
	}
	return change
}

// withdrawsOwn tells whether an edit only takes back marks of its sender's while another stands, and so moves no figure.
func (ws *WorkingSet) withdrawsOwn(edit EditEntry, name string) bool {
	entry, undo := Get[Entry](ws, rowID(edit.ID)), Change{Undoes: edit.Undoes}
	isAnothers := func(mark Change) bool { return undo.undoes(mark) && mark.By != name }
	return len(edit.Undoes) > 0 && edit.Fields.isUnmarking() && entry.IsDelivery() && entry.spares(undo) && !slices.ContainsFunc(entry.standing(), isAnothers)
}

// suits tells whether a row can have a step from outside: only a delivery has a trace or an Undo.
func (c Change) suits(row any) bool {
	if !c.isTrace() && len(c.Undoes) == 0 {
		return true
	}
	entry, isEntry := row.(*Entry)
	return isEntry && entry.IsDelivery() && areInstants(c.Undoes) && (!c.isTrace() || len(c.Old) == 0 && c.Lost == nil)
}

// maxDeliverySteps is far beyond any real day. It bounds the marks that an Undo names, and the history that is replayed.
const maxDeliverySteps = 1000

func areInstants(texts []string) bool {
	return len(texts) <= maxDeliverySteps && !slices.ContainsFunc(texts, func(text string) bool { return !calendar.IsInstant(text) })
}

func onlyMark(values Values) Values {
	mark := maps.Clone(values)
	maps.DeleteFunc(mark, func(name string, _ any) bool { _, is := markFields[name]; return !is })
	return mark
}

// withWholeMark gives a replayed step back what its history leaves out: the parts of its mark that it did not change.
func (s Step) withWholeMark() Step {
	if s.Op == OpWithdraw {
		s.Values = Values{deleted: true, "quantityMilli": ""}
	}
	if s.isTrace() || s.Op == OpEdit && len(onlyMark(s.Values)) > 0 {
		s.Op, s.Values = OpEdit, onlyMark(s.seen).overlaid(s.Values)
	}
	return s
}

func mergeDelivery(ws *WorkingSet, stored Entry, offer *MergeEntry) (Effect, error) {
	d, offered := declared[Entry](), &offer.Row
	if err := d.checkOffered(offered); err != nil {
		return Effect{}, err
	}
	if len(stored.History)+len(offered.History) > maxDeliverySteps && !stored.History.contains(offered.History) {
		return Effect{}, refusal.New(refusal.HistoryFull)
	}
	if stored.CreatedAt != offered.CreatedAt {
		return mergeMarks(ws, stored, *offered)
	}
	effect, err := d.mergeRow(ws, offer)
	joined := Get[Entry](ws, stored.ID)
	if err != nil || joined.hasMarkOf(*offered) {
		return effect, err
	}
	// A lost mark can differ from the book's only in fields that it did not change, which losses does not look at.
	standing := offered.standing()
	for _, change := range slices.Backward(offered.History) {
		isSetter := len(onlyMark(change.Old)) > 0
		if !isSetter && !slices.ContainsFunc(standing, func(mark Change) bool { return mark.ID == change.ID }) {
			continue
		}
		switch there, _ := joined.History.find(change.ID); {
		case there.Op == OpWithdraw: // an Undo that met another's mark has done all that it may
			effect.Lost, effect.Differences = nil, nil
		case there.Lost != nil && len(effect.Lost) == 0:
			effect.Lost = []Loss{{change.ID, refusal.EditConflict}}
			effect.Differences = []Difference{{"amountPaise", joined.AmountPaise, offered.AmountPaise}}
		}
		if isSetter {
			break
		}
	}
	return effect, nil
}

// mergeMarks is for a copy that was marked without the book's, so that neither history follows from the other. Its marks
// come as if they were added now.
func mergeMarks(ws *WorkingSet, stored, offered Entry) (Effect, error) {
	d, joined := declared[Entry](), stored
	for _, mark := range offered.standing() {
		id := uuid.NewSHA1(uuid.NameSpaceOID, []byte(stored.ID+mark.At)).String()
		if _, isListed := joined.History.find(id); isListed || joined.hasHad(mark.At, offered) {
			continue
		}
		if !joined.IsUnmarked() && !joined.hasMarkOf(offered) {
			return Effect{}, refusal.New(refusal.IDClash)
		}
		late := Step{Change: Change{ID: id, Op: OpRepeat, By: mark.By, At: mark.At}, seen: offered.mark(), replayed: true}
		if err := replayOnEntry(&joined, late); err != nil {
			return Effect{}, err
		}
	}
	if len(joined.History) == len(stored.History) {
		return Effect{}, nil
	}
	if err := d.store(ws, &joined); err != nil {
		return Effect{}, err
	}
	return d.changed(&stored, &joined), nil
}
