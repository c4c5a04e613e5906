package api

import (
	"errors"

	"bahi/backend/internal/book"
	"bahi/backend/internal/extsort"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/logs"
)

// These two lists have no pages and no order that an index gives, so a long one is sorted on disk.

// itemBytes is about what an item of either takes in memory, beside its longer texts.
const itemBytes = 500

func (s *server) listCustomers(r *request) error {
	order, err := ledger.AccountOrder(r.http.Query("sortBy"))
	if err != nil {
		return err
	}
	wantsDate, err := ledger.ReminderFilter(r.http.Query("reminderDates"), s.Book.Today())
	if err != nil {
		return err
	}
	runs := s.newSpool(r)
	defer runs.Close()
	sorted := extsort.Sorter[ledger.Account]{Compare: order, File: runs}
	err = s.Book.Read(r.ctx, r.signIn.User.ShopID, func(shop *book.Reader) error {
		return shop.EachAccountPage(r.ctx, func(page []ledger.Account) (err error) {
			var lapsed map[string]bool
			if wantsDate != nil {
				lapsed, err = shop.LapsedReminders(r.ctx, page...)
			}
			for _, account := range page {
				if err == nil && (wantsDate == nil || wantsDate(account.ReminderDate) && !lapsed[account.ID]) {
					account.History, account.Merged = nil, nil
					err = sorted.Add(account, itemBytes+len(account.Name)+len(account.Address))
				}
			}
			return err
		})
	})
	if err != nil {
		return err
	}
	return s.answerList(r, func(list *jsonList) error {
		return sorted.Each(func(account ledger.Account) error { return list.add(customerOf(account)) })
	})
}

func (s *server) customerLogs(r *request) error {
	runs := s.newSpool(r)
	defer runs.Close()
	sorted := extsort.Sorter[logs.Log]{Compare: logs.Compare, File: runs}
	err := s.shop(r).EachCustomerLog(r.ctx, r.http.Param("id"), func(log logs.Log) error { return sorted.Add(log, itemBytes+len(log.Details)) })
	if err != nil {
		return err
	}
	attempts, err := s.Alerts.Attempts(r.ctx, r.signIn.User.ShopID, r.http.Param("id"))
	if err != nil {
		return err
	}
	// The attempts are newest first too, and go among the logs by their time.
	return s.answerList(r, func(list *jsonList) error {
		addAttemptsSince := func(instant string) (err error) {
			for ; err == nil && len(attempts) > 0 && attempts[0].At >= instant; attempts = attempts[1:] {
				err = list.add(attempts[0].Log())
			}
			return err
		}
		err := sorted.Each(func(log logs.Log) error { return errors.Join(addAttemptsSince(log.CreatedAt), list.add(log)) })
		return errors.Join(err, addAttemptsSince(""))
	})
}
