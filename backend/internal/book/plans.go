package book

import (
	"context"

	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/bounds"
	"bahi/backend/internal/ledger/money"
	"bahi/backend/internal/ledger/refusal"
)

// checkPlan refuses a change that has just taken a shop past its plan. Sync never asks:
// what a device has recorded is kept, whatever the plan.
func (w *Writer) checkPlan(ctx context.Context, command ledger.Command, effect ledger.Effect) error {
	profile, err := w.Profile(ctx)
	if err != nil {
		return err
	}
	if needsInvoicePlan(command, effect) && !profile.HasInvoices() {
		return refusal.New(refusal.PlanLimit)
	}
	if (effect.After["smsAlerts"] == true || effect.After["emailAlerts"] == true) && !profile.HasAlerts() {
		return refusal.New(refusal.PlanLimit)
	}
	if !profile.OnFreePlan() {
		return nil
	}
	w.queuePosting()
	for _, row := range effect.Written {
		var over bool
		switch {
		case row.Kind == ledger.KindCustomer && (effect.Created() || effect.After["archived"] == false):
			err = w.db.QueryRow(ctx, `SELECT count(*) > $2 FROM customers WHERE shop_id = $1 AND NOT archived AND merged_into IS NULL`,
				w.shopID, bounds.FreeCustomers).Scan(&over)
		case row.Kind == ledger.KindEntry && effect.After["customerId"] != nil:
			err = w.db.QueryRow(ctx, `SELECT EXISTS (
				SELECT FROM balances WHERE shop_id = $1 AND customer_id = nullif($2, '')::uuid AND entries > $3)`,
				w.shopID, effect.After["customerId"], bounds.FreeEntriesPerCustomer).Scan(&over)
		}
		if err != nil {
			return err
		}
		if over {
			return refusal.New(refusal.PlanLimit)
		}
	}
	return nil
}

// Cancelling and crediting stay open, so that a shop on a smaller plan can still put a mistake right.
func needsInvoicePlan(command ledger.Command, effect ledger.Effect) bool {
	switch command := command.(type) {
	case ledger.AddInvoice:
		return effect.Created() && !command.Fields.IsCreditNote()
	case ledger.AddPurchase:
		return effect.Created() && !command.Fields.IsCreditNote()
	case ledger.Add[ledger.Cheque]:
		return effect.Created()
	}
	days, _ := effect.After["creditDays"].(money.Paise)
	return days > 0
}

// HeldToFreePlan tells whether the free plan's limits bind a shop.
func (b *Book) HeldToFreePlan(ctx context.Context, r *Reader) (bool, error) {
	if !b.options.EnforcePlans {
		return false, nil
	}
	profile, err := r.Profile(ctx)
	return profile.OnFreePlan(), err
}

// RequireInvoicePlan refuses what comes with invoices, if plans are enforced and the shop's has none.
func (b *Book) RequireInvoicePlan(ctx context.Context, r *Reader) error {
	if !b.options.EnforcePlans {
		return nil
	}
	profile, err := r.Profile(ctx)
	if err == nil && !profile.HasInvoices() {
		return refusal.New(refusal.PlanLimit)
	}
	return err
}
