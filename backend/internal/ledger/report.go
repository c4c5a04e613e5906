package ledger

import "bahi/backend/internal/ledger/money"

// Report is what an owner keeps from the reports: a day's close, or the choices of a custom report.
// It is never edited, so two phones that close one day make two rows, and neither count is lost.
type Report struct {
	ID      string `json:"id"`
	Purpose string `json:"purpose"`
	// A day close has the cash that was counted on Date, and what the book then said there should be.
	Date          string      `json:"date"`
	CountedPaise  money.Paise `json:"countedPaise"`
	ExpectedPaise money.Paise `json:"expectedPaise"`
	Note          string      `json:"note"`
	// A custom report has a name, and its choices as the query of a URL. Only the app reads them.
	Name    string `json:"name"`
	Query   string `json:"query"`
	Deleted bool   `json:"deleted"`
	Trail
}

// The purposes of a Report.
const (
	DayClose     = "dayClose"
	CustomReport = "custom"
)

func paiseBetween(least, greatest money.Paise) func(money.Paise) (money.Paise, Code) {
	return func(amount money.Paise) (money.Paise, Code) {
		if amount < least || amount > greatest {
			return 0, BadAmount
		}
		return amount, ""
	}
}

var (
	reportFields = fields[Report]{
		textField("purpose", func(r *Report) *string { return &r.Purpose }, oneOf(DayClose, CustomReport)),
		textField("date", func(r *Report) *string { return &r.Date }, optional(cleanDate)),
		newField("countedPaise", func(r *Report) *money.Paise { return &r.CountedPaise }, BadAmount, paiseBetween(0, money.MaxAmount)),
		newField("expectedPaise", func(r *Report) *money.Paise { return &r.ExpectedPaise }, BadAmount, paiseBetween(-money.MaxSum, money.MaxSum)),
		textField("note", func(r *Report) *string { return &r.Note }, upTo(MaxNote)),
		textField("name", func(r *Report) *string { return &r.Name }, upTo(MaxName)),
		textField("query", func(r *Report) *string { return &r.Query }, upTo(MaxQuery)),
		flagField("deleted", func(r *Report) *bool { return &r.Deleted }),
	}
	reportMerger = byField(reportFields, func(r *Report) *Trail { return &r.Trail })
)

func reportRef(id string) Ref { return Ref{KindReport, rowID(id)} }

func (r Report) checkComplete() error {
	switch {
	case r.Purpose == DayClose && r.Date == "":
		return RefuseField(BadDate, "date")
	case r.Purpose == CustomReport && r.Name == "":
		return RefuseField(NameRequired, "name")
	}
	return nil
}

// AddReport closes a day, or saves a custom report. An equal repeat changes nothing.
type AddReport struct {
	ID     string `json:"id"`
	Fields Values `json:"fields"`
}

// Name implements Command.
func (AddReport) Name() string { return "report.add" }

// Rows implements Command.
func (c AddReport) Rows() []Ref { return []Ref{reportRef(c.ID)} }

func (c AddReport) apply(ws *WorkingSet, s Signature) (Effect, error) {
	report := Report{ID: c.ID, Trail: s.trail()}
	if _, err := reportFields.patch(&report, c.Fields); err != nil {
		return Effect{}, err
	}
	// A row with no history is new, the same as the book's began, or a clash: just what a merge tells apart.
	return MergeReport{report}.apply(ws, s)
}

// DeleteReport takes back a day's close, or forgets a custom report.
type DeleteReport struct {
	ID string `json:"id"`
}

// Name implements Command.
func (DeleteReport) Name() string { return "report.delete" }

// Rows implements Command.
func (c DeleteReport) Rows() []Ref { return []Ref{reportRef(c.ID)} }

func (c DeleteReport) apply(ws *WorkingSet, s Signature) (Effect, error) {
	id, err := ParseID("id", c.ID)
	if err != nil {
		return Effect{}, err
	}
	before, exists := ws.Reports[id]
	if !exists {
		return Effect{}, Refuse(ReportNotFound)
	}
	if _, done := before.History.find(s.ID); done || before.Deleted {
		return Effect{}, nil
	}
	report := before
	report.Deleted = true
	report.History = report.History.with(s.change(OpDelete, Values{"deleted": false}))
	ws.Reports[id] = report
	return reportFields.changed(reportRef(id), &before, &report), nil
}

// MergeReport offers a copy of a day close or a custom report, from a device or a backup.
type MergeReport struct{ Report Report }

// Name implements Command.
func (MergeReport) Name() string { return "report.merge" }

// Rows implements Command.
func (c MergeReport) Rows() []Ref { return []Ref{reportRef(c.Report.ID)} }

func (c MergeReport) apply(ws *WorkingSet, _ Signature) (_ Effect, err error) {
	offered := c.Report
	if offered.ID, err = ParseID("id", offered.ID); err != nil {
		return Effect{}, err
	}
	joined, effect, err := reportMerger.into(ws.Reports, reportRef(offered.ID), offered, false)
	if err != nil || !effect.Changed() {
		return Effect{}, err
	}
	if err := joined.checkComplete(); err != nil {
		return Effect{}, err
	}
	ws.Reports[offered.ID] = joined
	return effect, nil
}
