package ledger

import (
	"errors"

	"github.com/go-json-experiment/json"
)

type mutationKind struct {
	name    string
	version int
}

// Every version ever released stays here, since an outbox may have been closed for years.
var mutationReaders = map[mutationKind]func([]byte) (Command, error){
	{"customer.add", 1}:   readArgs[AddCustomer],
	{"customer.edit", 1}:  readArgs[EditCustomer],
	{"entry.add", 1}:      readArgs[AddEntry],
	{"entry.edit", 1}:     readArgs[EditEntry],
	{"entry.delete", 1}:   readArgs[DeleteEntry],
	{"entry.restore", 1}:  readArgs[RestoreEntry],
	{"invoice.add", 1}:    readNewInvoice,
	{"invoice.cancel", 1}: readArgs[CancelInvoice],
	{"report.add", 1}:     readArgs[AddReport],
	{"report.delete", 1}:  readArgs[DeleteReport],
	{"profile.edit", 1}:   readProfileEdit,
}

// ReadMutation gives the command that a device's mutation stands for. One that cannot be read gives a command that
// is refused, so that it gets a receipt like any other.
func ReadMutation(name string, version int, args []byte) Command {
	read, known := mutationReaders[mutationKind{name, version}]
	if !known {
		return Refused(name, Refuse(UnknownMutation))
	}
	command, err := read(args)
	if err != nil {
		return Refused(name, err)
	}
	return command
}

// ReadOffer gives the merge of one row that a device offers, or else a command that is refused.
func ReadOffer(kind Kind, row []byte) Command {
	switch kind {
	case KindProfile:
		return readRow(row, func(p MergeProfile) Command { return p })
	case KindCustomer:
		return readRow(row, func(c MergeCustomer) Command { return c })
	case KindReport:
		return readRow(row, func(r Report) Command { return MergeReport{r} })
	case KindInvoice:
		return readRow(row, func(i Invoice) Command { return MergeInvoice{i} })
	case KindEntry:
		return readRow(row, func(e MergeEntry) Command { return e })
	}
	return Refused("merge", Refuse(UnknownMutation))
}

func readRow[R any](text []byte, merge func(R) Command) Command {
	var row R
	if err := readWhole(text, &row); err != nil {
		return Refused("merge", whyUnreadable(err))
	}
	return merge(row)
}

func whyUnreadable(err error) error {
	if refusal, refused := errors.AsType[*Error](err); refused {
		return refusal
	}
	return Refuse(BadRequest)
}

// Creates tells whether a command makes a row, and so cannot depend on an earlier change to it.
func Creates(command Command) bool {
	switch command.(type) {
	case AddCustomer, AddEntry, AddInvoice, AddReport:
		return true
	}
	return false
}

func readArgs[C Command](args []byte) (Command, error) {
	var command C
	if err := readJSON(args, &command); err != nil {
		return nil, whyUnreadable(err)
	}
	return command, nil
}

// A newer app's field makes the invoice wait for a newer server, rather than lose a part of what was printed.
func readNewInvoice(args []byte) (Command, error) {
	command, err := readArgs[AddInvoice](args)
	if err == nil && json.Unmarshal(args, new(AddInvoice), lenient, json.RejectUnknownMembers(true)) != nil {
		return nil, Refuse(UnknownMutation)
	}
	return command, err
}

func readProfileEdit(args []byte) (Command, error) {
	command, err := readArgs[EditProfile](args)
	if edit, ok := command.(EditProfile); ok {
		// Only an upload may name the picture, since only then are its bytes there.
		if _, given := edit.Fields["profileImage"]; given {
			return nil, RefuseField(BadValue, "profileImage")
		}
	}
	return command, err
}

// Refused stands in for a command that could not be read, and is refused in its turn.
func Refused(name string, why error) Command { return unreadable{name, why} }

type unreadable struct {
	name string
	why  error
}

func (u unreadable) Name() string                                 { return u.name }
func (unreadable) Rows() []Ref                                    { return []Ref{{}} }
func (u unreadable) apply(*WorkingSet, Signature) (Effect, error) { return Effect{}, u.why }
