package ledger

// Cause says what made a change, where the owner did not make it by hand.
type Cause string

// ImportUndone marks the changes that undo an import. Importing again takes back these and no others.
const ImportUndone Cause = "import-undone"

// The app words the cause itself. This is for readers of the API and of a backup.
const importUndoneReason = "Import undone"

// EndsInUndo tells whether the last thing that happened to a row was the undoing of its import.
func (h History) EndsInUndo() bool {
	last, _ := h.find(h.Base())
	return last.Cause == ImportUndone
}

func (s Signature) undoing(op Op) Change {
	change := s.change(op, nil)
	change.Cause, change.Why = ImportUndone, importUndoneReason
	return change
}

// UnimportEntry deletes an entry because the import that brought it is undone.
type UnimportEntry struct{ ID string }

// Name implements Command.
func (UnimportEntry) Name() string { return "entry.unimport" }

// Rows implements Command.
func (c UnimportEntry) Rows() []Ref { return []Ref{refTo[Entry](c.ID)} }

func (c UnimportEntry) apply(ws *WorkingSet, s Signature) (Effect, error) {
	return ws.changeEntry(c.ID, Step{Change: s.undoing(OpDelete), Values: Values{"deleted": true}}, s)
}

// UnimportCustomer archives a customer because the import that brought them is undone.
type UnimportCustomer struct{ ID string }

// Name implements Command.
func (UnimportCustomer) Name() string { return "customer.unimport" }

// Rows implements Command.
func (c UnimportCustomer) Rows() []Ref { return []Ref{refTo[Customer](c.ID)} }

func (c UnimportCustomer) apply(ws *WorkingSet, s Signature) (Effect, error) {
	return declared[Customer]().change(ws, c.ID, Step{Change: s.undoing(OpEdit), Values: Values{"archived": true}})
}

// UndoesImport tells whether a command undoes an import, which even a full book may do.
func UndoesImport(command Command) bool {
	switch command.(type) {
	case UnimportEntry, UnimportCustomer:
		return true
	}
	return false
}
