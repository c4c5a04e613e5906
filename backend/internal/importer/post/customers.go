package post

import (
	"context"
	"slices"

	"bahi/backend/internal/book"
	"bahi/backend/internal/importer/cell"
	"bahi/backend/internal/ledger"
)

// postCustomers adds the new ones, and fills in what the book has never had for the others.
func (p *posting) postCustomers(ctx context.Context) error {
	for index, status := range p.statuses {
		if p.owners[index].wanted = p.owners[index].wanted || status < known; status == known {
			p.report.EntriesKnown++
		}
	}
	details, suppliers, trades := map[*account]ledger.Values{}, map[*account]bool{}, map[*account]cell.Sense{}
	for _, m := range p.People.all {
		a := m.account
		if details[a] == nil {
			details[a] = ledger.Values{}
		}
		for field, values := range map[string][2]string{"phone": {a.Phone, m.Phone}, "email": {a.Email, m.Email}, "address": {a.Address, m.Address}} {
			edited := slices.ContainsFunc(a.History, func(c ledger.Change) bool { return c.Old[field] != nil })
			if (values[0] == "" || a.isNew) && values[1] != "" && !edited && details[a][field] == nil {
				details[a][field] = values[1]
			}
		}
		suppliers[a], trades[a] = suppliers[a] || m.Supplier, trades[a]|m.trades
		a.wanted = a.wanted || !p.compared || m.first.Listed || m.listed != nil
	}
	p.accounts = slices.DeleteFunc(p.accounts, func(a *account) bool { return a.isNew && !a.wanted })
	var operations []book.Operation
	for _, a := range p.accounts {
		fields, kind := details[a], ledger.Buyer
		if suppliers[a] || trades[a] == cell.Purchase {
			kind = ledger.Supplier
		}
		switch {
		case a.isNew:
			a.Kind, fields["name"], fields["kind"] = kind, a.Name, kind
			operations = append(operations, book.Operation{Command: ledger.AddCustomer{ID: a.ID, Fields: fields}})
			p.report.CustomersAdded++
			continue
		// Someone whom an undo took out comes back as this file has them.
		case a.Archived && a.History.EndsInUndo() && a.wanted:
			a.Kind, fields["archived"], fields["kind"] = kind, false, kind
			p.report.CustomersAdded++
		}
		if len(fields) > 0 && a.ID != "" {
			operations = append(operations, book.Operation{Command: ledger.EditCustomer{ID: a.ID, Fields: fields}})
		}
	}
	return p.write(ctx, operations)
}
