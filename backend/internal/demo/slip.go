package demo

import (
	_ "embed"

	"bahi/backend/internal/files"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/money"
)

// Slip is a picture that Fill attaches to an entry. Storing its bytes is left to the caller.
//
//go:embed slip.png
var Slip []byte

func attachSlip(entryID string) ledger.Add[ledger.Attachment] {
	return ledger.Add[ledger.Attachment]{ID: ledger.NewID(), Fields: ledger.Values{
		"entryId": entryID, "sha256": files.Hash(Slip), "contentType": ledger.PNG, "size": money.Paise(len(Slip)),
	}}
}
