package book

import (
	"time"

	json "github.com/go-json-experiment/json/v1"
	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"bahi/backend/internal/ledger"
)

// A pull reads entries by the thousand. Having PostgreSQL write out ids and times would be most of its work,
// so they come in their own types.
const storedEntries = `
	SELECT t.id, t.customer_id, t.invoice_id, t.payment_for, t.date, t.created_at, t.amount_paise, t.deleted,
		t.type, t.category, t.mode, t.note, t.created_by, t.history
	FROM entries t WHERE t.shop_id = $1 `

// scanEntries reads the rows of storedEntries until take gives false.
func scanEntries(rows pgx.Rows, take func(ledger.Entry) bool) error {
	defer rows.Close()
	var (
		entry                                ledger.Entry
		id, customerID, invoiceID, paidForID pgtype.UUID
		date, dateBefore                     pgtype.Date
		createdAt                            pgtype.Timestamptz
		history                              []byte
	)
	fields := []any{
		&id, &customerID, &invoiceID, &paidForID, &date, &createdAt, (*int64)(&entry.AmountPaise), &entry.Deleted,
		&entry.Type, &entry.Category, &entry.Mode, &entry.Note, &entry.CreatedBy, &history,
	}
	for rows.Next() {
		if err := rows.Scan(fields...); err != nil {
			return err
		}
		entry.ID, entry.CustomerID = idText(id), idText(customerID)
		entry.InvoiceID, entry.PaymentFor = idText(invoiceID), idText(paidForID)
		if !date.Time.Equal(dateBefore.Time) {
			entry.Date, dateBefore = date.Time.Format(time.DateOnly), date
		}
		entry.CreatedAt, entry.History = ledger.Instant(createdAt.Time), nil
		if history != nil {
			// As a plain list, since History's own checks are for what a device sends.
			if err := json.Unmarshal(history, (*[]ledger.Change)(&entry.History)); err != nil {
				return err
			}
		}
		if !take(entry) {
			break
		}
	}
	rows.Close()
	return rows.Err()
}

func idText(id pgtype.UUID) string {
	if !id.Valid {
		return ""
	}
	return uuid.UUID(id.Bytes).String()
}
