package book_test

import (
	"testing"

	"bahi/backend/internal/book"
	"bahi/backend/internal/ledger"
)

func TestBalancesAreRightDuringAndAfterManyBatchesInOneTransaction(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	asha, bina := s.addCustomer("Asha"), s.addCustomer("Bina")
	last := credit(asha, 4000)
	var during ledger.Balance
	s.ok(s.book.Apply(t.Context(), s.actor, func(w *book.Writer) error {
		do := func(commands ...ledger.Command) {
			for _, command := range commands {
				_, err := w.DoOne(t.Context(), command)
				s.ok(err)
			}
		}
		do(credit(asha, 1), credit(asha, 20), credit(asha, 300))
		khata, err := w.Khata(t.Context(), asha)
		during = khata.Balance
		do(credit(bina, 50), last, ledger.DeleteEntry{ID: last.ID, Reason: "a slip"})
		return err
	}))
	s.same(during.Due(), ledger.Paise(321))
	s.same(s.balance(asha), during)
	s.same(s.balance(bina).Due(), ledger.Paise(50))
}
