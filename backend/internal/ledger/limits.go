package ledger

// The limits of sync/contract/limits.json. Lengths are in code points.
const (
	FirstYear = 1990
	LastYear  = 2100

	MaxName     = 200
	MaxCategory = 60
	MaxNote     = 2000
	MaxReason   = 500
	MaxPhone    = 32
	MaxEmail    = 254
	MaxAddress  = 500
	MaxAbout    = 2000
	MaxTemplate = 500
	MaxQuery    = 4000
	MaxUnit     = 12

	MaxInvoiceLines  = 500
	MaxQuantityMilli = 1_000_000_000_000
	MaxRateBp        = 4000

	MinPassword = 8
	MaxPassword = 256

	MaxJSONBytes    = 2 << 20
	MaxPictureBytes = 10 << 20

	FreeCustomers          = 5
	FreeEntriesPerCustomer = 10
)
