package journal

import "context"

// Window is the stretch of versions above After, up to and with UpTo.
type Window struct {
	After, UpTo int64
	// WithParents asks also for the rows that those in the window refer to, which a device may not have yet.
	WithParents bool
}

// Snapshot is one shop's book at one version: what the book lends to the sync service for a pull.
type Snapshot interface {
	Head() Mark
	// Kinds lists the kinds of row, parents before their children.
	Kinds() []string
	Changes(ctx context.Context, kind string, window Window) ([]any, error)
	Count(ctx context.Context, kind string) (int, error)
	// Page gives the next rows of a fill, and its new After, which is "" when none are left.
	Page(ctx context.Context, fill Fill, limit int) (rows []any, after string, err error)
	// Along gives, by kind, the other rows that make one unit with those in a page.
	Along(ctx context.Context, page []any) (map[string][]any, error)
	// ComesWith names the kind whose fill brings every row of this one along, or "".
	ComesWith(kind string) string
	// Balances gives those that changed after a version.
	Balances(ctx context.Context, after int64) (any, error)
	// Checksums gives nil for a version of the field lists that it does not know.
	Checksums(ctx context.Context, version int, kinds []string) (map[string]string, error)
}
