package importer

import (
	"encoding/csv"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"bahi/backend/internal/importer/post"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/money"
	"bahi/backend/internal/testdb"
)

var benchEntries = flag.Int("entries", 100_000, "how many entries the benchmark's files have")

// eachBenchRow gives five years of a busy shop with 2,000 customers.
func eachBenchRow(write func(date time.Time, cells []string)) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range *benchEntries {
		who := random.IntN(2000)
		cells := []string{fmt.Sprintf("Customer %d", who), strconv.Itoa(9000000000 + who), "", "", fmt.Sprintf("Atta %d kg", random.IntN(50))}
		cells[2+random.IntN(2)] = fmt.Sprintf("%d.%02d", 1+random.IntN(5000), random.IntN(100))
		write(time.Date(2021, 4, 1 + i*1826 / *benchEntries, 0, 0, 0, 0, time.UTC), cells)
	}
}

func writeBenchCSV(to io.Writer) error {
	rows := csv.NewWriter(to)
	_ = rows.Write([]string{"Date", "Name", "Phone", "Given", "Received", "Note"})
	eachBenchRow(func(date time.Time, cells []string) {
		_ = rows.Write(append([]string{date.Format("02/01/2006")}, cells...))
	})
	rows.Flush()
	return rows.Error()
}

func writeBenchWorkbook(to io.Writer) error {
	f := excelize.NewFile()
	defer f.Close()
	rows, _ := f.NewStreamWriter("Sheet1")
	_ = rows.SetRow("A1", []any{"Date", "Name", "Phone", "Given", "Received", "Note"})
	at := 1
	eachBenchRow(func(date time.Time, cells []string) {
		row := []any{date, cells[0], nil, nil, nil, cells[4]}
		for i := 1; i <= 3; i++ {
			if number, err := strconv.ParseFloat(cells[i], 64); err == nil {
				row[i+1] = number
			}
		}
		at++
		_ = rows.SetRow("A"+strconv.Itoa(at), row)
	})
	_ = rows.Flush()
	return f.Write(to)
}

// keepWriting adds five entries a second to a shop until stop is called, which gives the longest that one took.
func keepWriting(s *shop) (stop func() time.Duration) {
	slowest := make(chan time.Duration)
	go func() {
		for longest := time.Duration(0); ; {
			select {
			case slowest <- longest:
				return
			case <-time.After(200 * time.Millisecond):
				start := time.Now()
				if _, err := s.book.Do(s.Context(), s.actor, ledger.AddEntry{ID: ledger.NewID(), Fields: ledger.Values{
					"type": ledger.Received, "amountPaise": money.Paise(500), "category": "General",
				}}); err != nil {
					s.Error(err)
				}
				longest = max(longest, time.Since(start))
			}
		}
	}()
	return func() time.Duration { return <-slowest }
}

func BenchmarkImport(b *testing.B) {
	for name, write := range map[string]func(io.Writer) error{"csv": writeBenchCSV, "xlsx": writeBenchWorkbook} {
		b.Run(name, func(b *testing.B) {
			pool := testdb.New(b)
			file, err := os.Create(filepath.Join(b.TempDir(), "entries."+name))
			if err != nil || write(file) != nil {
				b.Fatal("the file cannot be written: ", err)
			}
			defer file.Close()
			size, _ := file.Seek(0, io.SeekEnd)
			spent := map[string]time.Duration{}
			for b.Loop() {
				s := newShop(b, pool)
				run := func(step string, dryRun bool, adds int) *post.Report {
					start := time.Now()
					report, err := s.importer.Import(b.Context(), s.actor, Request{
						Content: io.NewSectionReader(file, 0, size), DryRun: dryRun, StillWorking: func() {},
					})
					spent[step] += time.Since(start)
					s.ok(err)
					s.same(report.EntriesAdded, adds)
					return report
				}
				run("preview", true, *benchEntries)
				stop := keepWriting(newShop(b, pool))
				report := run("import", false, *benchEntries)
				b.ReportMetric(float64(stop().Milliseconds()), "ms/slowest-other-shop")
				run("again", false, 0)
				start := time.Now()
				undone, err := s.importer.Undo(b.Context(), s.actor, string(report.ID), func() {})
				spent["undo"] += time.Since(start)
				s.ok(err)
				s.same(undone.EntriesDeleted, *benchEntries)
			}
			var usage syscall.Rusage
			_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
			b.ReportMetric(float64(usage.Maxrss)/1024, "MB-peak") // of the whole process, in Linux's units
			for step, took := range spent {
				b.ReportMetric(took.Seconds()/float64(b.N), "s/"+step)
			}
		})
	}
}
