package importer

import (
	"strings"
	"testing"

	json "github.com/go-json-experiment/json/v1"
	"github.com/xuri/excelize/v2"
	"golang.org/x/sync/errgroup"

	"bahi/backend/internal/book"
	"bahi/backend/internal/importer/ask"
	"bahi/backend/internal/importer/post"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/money"
	"bahi/backend/internal/testdb"
)

const april = "Date,Name,Given,Received\n2/4/26,Asha,100,\n9/4/26,Asha,,40\n"

func freshShop(t *testing.T) *shop {
	t.Parallel()
	return newShop(t, testdb.New(t))
}

func TestNamesMatchWhateverTheirCaseAndSpacingUnlessThePhonesDiffer(t *testing.T) {
	s := freshShop(t)
	s.addCustomer("Asha Rani", "+91 90000 00001")
	s.addCustomer("Ram Lal", "")
	s.addCustomer("Baldev", "9000000002")
	const file = `
		Date,Name,Phone,Given
		2/4/26,ASHA  RANI,09000000001,1
		2/4/26, asha rani ,,2
		2/4/26,Ramlal,9000000005,4
		2/4/26,Baldev,9000000007,8
		2/4/26,Chetan,,16
		2/4/26,chetan,9000000001,32`
	s.imports(file)
	s.same(s.balances(), "Asha Rani 3; Ram Lal 4; Baldev 0; Baldev 8; chetan 48")
	s.same(s.khatas()[1].Phone, "9000000005")
	s.same(s.imports(file).EntriesAdded, 0)
}

func TestANameThatFitsTwoCustomersIsAQuestion(t *testing.T) {
	s := freshShop(t)
	s.addCustomer("Asha", "9000000001")
	second := s.addCustomer("Asha", "9000000002")
	q := s.asks(april, "whichCustomer", `"Asha"`)
	s.same([]any{q.Choices[1].Value, q.Choices[1].Label, *q.Choices[1].Leaves}, []any{second, "Asha · 9000000002 · ₹0", ask.Balances{ToCollect: 60_00}})
	s.imports(april, q.ID, second)
	s.same(s.balances(), "Asha 0; Asha 60")

	s.addCustomer("Baldev", "")
	s.asks("Name,Phone,Balance\nBaldev,9000000003,1\nBaldev,9000000004,2", "whichCustomer", "Baldev 9000000003")
}

func TestALongerExportAddsOnlyItsNewRowsInWhateverFormItComes(t *testing.T) {
	s := freshShop(t)
	s.imports(april)
	report := s.imports(`
		Party;Type;Amount;Date;Phone
		ASHA;Debit;7,00;2026-05-02;9000000001
		ASHA;Credit;40,00;2026-04-09;9000000001
		ASHA;Debit;100,00;2026-04-02;9000000001
		ASHA;Debit;100,00;2026-04-02;9000000001`)
	s.same([]int{report.EntriesAdded, report.EntriesKnown, report.CustomersAdded}, []int{2, 2, 0})
	s.same(s.balances(), "Asha 167")
}

func TestAnotherAnswerIsNotAddedToTheFirstUnasked(t *testing.T) {
	s := freshShop(t)
	const file = "Name,Details,Amount\nAsha,Atta,500"
	first := s.imports(file, "direction", ask.Given)
	s.asks(file, "readBefore", `"add" adds ₹500 received`, "direction", ask.Received)
	s.undo(first)
	s.imports(file, "direction", ask.Received)
	s.same(s.balances(), "Asha -500")
}

func TestASheetForEachMonthBringsNoOldBalanceTwice(t *testing.T) {
	s := freshShop(t)
	file := workbook(grid{{"Name", "Old Balance", "Udhar", "Jama"}, {"Asha", 100, 500, 200}, {"Baldev", 0, 70}}, func(f *excelize.File) {
		_, _ = f.NewSheet("May")
		for at, row := range map[string][]any{"A1": {"Name", "Old Balance", "Udhar", "Jama"}, "A2": {"Asha", 400, 50, 300}, "A3": {"Baldev", 75, 1}} {
			_ = f.SetSheetRow("May", at, &row)
		}
	})
	s.asks(file, "laterOpening", "Baldev", "sheet", "all")
	s.imports(file, "sheet", "all", "laterOpening", ask.Skip)
	s.same(s.balances(), "Asha 150; Baldev 71")
}

func TestImportingAgainUndoesNoLaterWork(t *testing.T) {
	s := freshShop(t)
	const file = "Date,Name,Phone,Given\n2/4/26,Asha,9000000001,100\n3/4/26,Asha,9000000001,5"
	s.imports(file)
	lines := s.lines()
	s.do(ledger.EditEntry{ID: lines[0].ID, Fields: ledger.Values{"amountPaise": money.Paise(9000)}})
	s.do(ledger.DeleteEntry{ID: lines[1].ID, Reason: "Import undone"})
	s.do(ledger.EditCustomer{ID: lines[0].CustomerID, Fields: ledger.Values{"name": "Asha Rani", "phone": "9000000009"}})
	before := s.head()
	s.same(s.imports(file).ID, post.OptionalID(""))
	s.same(s.head(), before)
}

func TestTheNextMonthsOpeningBalanceIsNotASecondDebt(t *testing.T) {
	s := freshShop(t)
	s.imports(april)
	const may = "Ledger: Asha\nDate,Particulars,Debit,Credit\n1/5/26,Opening Balance,60,\n2/5/26,Oil,7,\n,Closing Balance,,67"
	s.imports(may)
	s.imports(may)
	s.same(s.balances(), "Asha 67")

	const june = "Ledger: Asha\nDate,Particulars,Debit,Credit\n1/6/26,Opening Balance,70,\n2/6/26,Oil,1,"
	s.asks(june, "openingDiffers", "(₹70 to collect), but the book has entries by then, and had ₹67 to collect")
	s.imports(june, "openingDiffers", "keep")
	s.same(s.balances(), "Asha 68")
}

func TestRowsThatAnImportedOpeningBalanceAlreadyCountsAreNotASecondDebt(t *testing.T) {
	s := freshShop(t)
	s.imports("Ledger: Asha\nDate,Particulars,Debit,Credit\n1/5/26,Opening Balance,60,")
	s.imports(april + "2/5/26,Asha,7,")
	s.same(s.balances(), "Asha 67")

	s.imports("Name,Balance\nBaldev,500")
	const older = "Date,Name,Given\n2/4/26,Baldev,20"
	s.asks(older, "earlierRows", "opens Baldev with ₹500 to collect")
	s.imports(older, "earlierRows", "addEarlier")
	s.imports(older)
	s.same(s.balances(), "Asha 67; Baldev 520")
}

func TestAListedBalanceThatDiffersFromTheBooksIsAQuestion(t *testing.T) {
	t.Parallel()
	pool := testdb.New(t)
	const list = "Name,Balance\nAsha,500\nBaldev,20\nChetan,9"
	for answer, want := range map[string]string{"keep": "Asha 300", "adjust": "Asha 500", "add": "Asha 800"} {
		s := newShop(t, pool)
		s.give(s.addCustomer("Asha", ""), 300, "2026-05-01")
		s.give(s.addCustomer("Baldev", ""), 20, "2026-05-01")
		q := s.asks(list, "balanceDiffers", "gives Asha a balance of 500 (₹500 to collect), but the book has ₹300 to collect")
		for range 2 {
			s.imports(list, q.ID, answer)
			s.same(s.balances(), want+"; Baldev 20; Chetan 9")
		}
	}
}

func TestAListImportedOnTwoDaysAndAnImportUndoneAndMadeAgainEachCountOnce(t *testing.T) {
	s := freshShop(t)
	const list = "Name,Balance\nAsha,500\nChetan,0"
	first := s.imports(list)
	s.now = s.now.AddDate(0, 0, 1)
	s.imports(list)
	s.same(s.entries(), "06-01 Asha +500")

	for range 2 {
		s.same(s.undo(first), undone{deleted: 1, archived: 2})
		s.same(s.balances(), "")
		first = s.imports(list)
		s.same(s.entries(), "06-01 Asha +500")
		s.same(s.balances(), "Asha 500; Chetan 0")
	}
	s.give(s.khatas()[0].ID, 7, "2026-06-02")
	s.imports(list)
	s.same(s.balances(), "Asha 507; Chetan 0")
}

func TestAnUndoTakesOutOnlyWhatNobodyHasTouched(t *testing.T) {
	s := freshShop(t)
	s.addCustomer("Deepa", "")
	s.imports("Date,Name,Given\n1/4/26,Ekam,32")
	const file = "Date,Name,Phone,Given\n2/4/26,Asha,,1\n3/4/26,Asha,,2\n4/4/26,Baldev,,4\n5/4/26,Chetan,,8\n6/4/26,Deepa,9000000004,16"
	report := s.imports(file)
	lines := s.lines()
	s.do(ledger.EditEntry{ID: lines[1].ID, Fields: ledger.Values{"note": "checked"}})
	s.do(ledger.DeleteEntry{ID: lines[2].ID, Reason: "typed twice"})
	s.give(lines[3].CustomerID, 64, "2026-05-01")

	s.same(s.undo(report), undone{deleted: 3, left: 2, archived: 1})
	s.same(s.balances(), "Deepa 0; Ekam 32; Asha 1; Baldev 64")
	line, err := s.book.Shop(s.actor.ShopID).Line(s.Context(), lines[3].ID)
	s.ok(err)
	s.same([]any{line.History[0].Op, line.History[0].Cause}, []any{ledger.OpDelete, ledger.ImportUndone})

	s.imports(file)
	s.same(s.undo(report), undone{})
	s.same(s.balances(), "Deepa 16; Ekam 32; Asha 1; Baldev 68; Chetan 8")
}

func TestAnUndoThatWasMergedIntoAnotherShopStillLetsTheFileInAgain(t *testing.T) {
	t.Parallel()
	pool := testdb.New(t)
	old, fresh := newShop(t, pool), newShop(t, pool)
	report := old.imports(april)
	lines := old.lines()
	old.undo(report)
	fresh.do(ledger.MergeCustomer{Row: old.khatas()[0].Customer})
	for _, l := range lines {
		line, err := old.book.Shop(old.actor.ShopID).Line(t.Context(), l.ID)
		old.ok(err)
		fresh.do(ledger.MergeEntry{Row: line.Entry})
	}
	fresh.imports(april)
	fresh.same(fresh.entries(), ashaTwice)
	fresh.same(len(fresh.khatas()), 1)
}

func TestAPreviewSaysWhatTheImportThenDoes(t *testing.T) {
	s := freshShop(t)
	s.give(s.addCustomer("Asha", ""), 5, "2026-03-01")
	before, request := s.head(), requestFor(april+"9/4/26,Baldev,7,", Mapping{})
	request.DryRun = true
	preview, err := s.importer.Import(t.Context(), s.actor, request)
	s.ok(err)
	s.same(s.head(), before)
	s.same([]ask.Rupees{preview.Balances[0].BalanceBefore, preview.Balances[0].BalanceDue, preview.Balances[1].BalanceDue}, []ask.Rupees{500, 6500, 700})
	s.same(s.imports(april+"9/4/26,Baldev,7,").Balances, preview.Balances)
	s.same(s.balances(), "Asha 65; Baldev 7")
}

func TestAnImportAndItsUndoNameTheClosedDaysWhoseCashTheyChange(t *testing.T) {
	s := freshShop(t)
	for _, date := range []string{"2026-04-03", "2026-04-09", "2026-04-20"} {
		id := ledger.NewID()
		if s.do(ledger.Add[ledger.Report]{ID: id, Fields: ledger.Values{"purpose": ledger.DayClose, "date": date}}); date == "2026-04-20" {
			s.do(ledger.Delete[ledger.Report]{ID: id})
		}
	}
	request := requestFor(`
		Date,Name,Party Type,Mode,Given,Received
		1/4/26,Asha,Customer,,100,
		2/4/26,Asha,Customer,,,40.50
		3/4/26,Asha,Customer,UPI,,5
		4/4/26,Asha,Customer,Cash,7,7
		9/4/26,Doaba,Supplier,,30,900
		13/4/26,Asha,Customer,,,1`, Mapping{})
	days := func(second, ninth json.Number) []book.ClosedDay {
		return []book.ClosedDay{{Date: "2026-04-02", Change: second, CountedOn: "2026-04-03"}, {Date: "2026-04-09", Change: ninth, CountedOn: "2026-04-09"}}
	}
	var report *post.Report
	for _, request.DryRun = range []bool{true, false} {
		var err error
		report, err = s.importer.Import(t.Context(), s.actor, request)
		s.ok(err)
		s.same(report.ClosedDays, days("40.50", "-30"))
	}
	s.same(s.previewUndo(report).ClosedDays, days("-40.50", "30"))
	s.same(s.undo(report).deleted, 8)
}

func TestAFileSentTwiceAtOnceOrBadAtItsEndNeverDoublesOrHalves(t *testing.T) {
	s := freshShop(t)
	long := "Date,Name,Given\n" + strings.Repeat("2/4/26,Asha,1\n", 4001)
	s.asks(long+"2/4/26,Asha,one", "badAmount", "Row 4003")
	var senders errgroup.Group
	for range 2 {
		senders.Go(func() error { _, err := s.try(long, Mapping{}); return err })
	}
	s.ok(senders.Wait())
	s.same(s.balances(), "Asha 4001")
	imports, err := s.book.Shop(s.actor.ShopID).Imports(t.Context())
	s.ok(err)
	s.same(s.undo(&post.Report{ID: post.OptionalID(imports[0].ID)}).deleted, 4001)
}

func TestDerivedIDsNeverChange(t *testing.T) {
	s := freshShop(t)
	s.imports("Date,Name,Phone,Note,Given\n2/4/26,Asha Rani,9000000001,Opening balance,5\n2/4/26,Asha Rani,,Rice,100\n2/4/26,Asha Rani,,Rice,100")
	lines := s.lines()
	s.same([]string{lines[0].CustomerID, lines[0].ID, lines[1].ID, lines[2].ID}, []string{
		"dea5bff1-a382-8dac-8b41-ee80ef742f5e", "50415ea0-6bae-8aad-8132-4e046aea2bc8",
		"504141d5-91f0-8db3-80e3-4e81b82fc066", "50417a6a-0610-871b-887c-913d7756a060",
	})
}

func TestALongerExportThatProvesTheMonthComesFirstDoesNotDoubleTheShorterOne(t *testing.T) {
	s := freshShop(t)
	const short = "Date,Name,Given\n04/02/2026,Asha,100\n"
	const longer = short + "04/13/2026,Asha,5\n"
	s.imports(short)
	q := s.asks(longer, "swappedDate", "Row 2")
	s.imports(longer, q.ID, ask.Skip)
	s.same(s.balances(), "Asha 105")

	s.imports("Date,Name,Given\n03/05/2026,Baldev,7\n05/03/2026,Baldev,7\n05/13/2026,Baldev,1")
	s.same(s.balances(), "Asha 105; Baldev 15")
}
