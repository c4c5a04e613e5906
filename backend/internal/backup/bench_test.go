package backup

import (
	"flag"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/google/uuid"

	"bahi/backend/internal/book"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/money"
)

var benchEntries = flag.Int("entries", 100_000, "the size of the benchmark's book")

// stock fills a book as devices would, with ids in no order. One entry in fifty is deleted.
func (s *shop) stock(customers, entries int) {
	s.ok(s.books.Apply(s.Context(), s.actor, func(w *book.Writer) error {
		var operations []book.Operation
		add := func(command ledger.Command, last bool) {
			if operations = append(operations, book.Operation{Command: command}); last || len(operations) == batchRows {
				_, err := w.Do(s.Context(), operations...)
				s.ok(err)
				operations = nil
			}
		}
		ids := make([]string, customers)
		for i := range ids {
			ids[i] = uuid.NewString()
			add(ledger.AddCustomer{ID: ids[i], Fields: ledger.Values{"name": fmt.Sprint("ग्राहक ", i), "phone": fmt.Sprint(9000000000 + i)}}, i == customers-1)
		}
		for i := range entries {
			entry := credit(ids[i*7919%customers], money.Paise(100+i%90000))
			entry.ID, entry.Fields["note"] = uuid.NewString(), "Atta 10 kg, oil"
			entry.Fields["date"] = time.Date(2023, 1, 1+i*1000/entries, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
			add(entry, i == entries-1)
			if i%50 == 0 {
				add(ledger.DeleteEntry{ID: entry.ID, Reason: "typed twice"}, false)
			}
		}
		return nil
	}))
}

func BenchmarkWholeBook(b *testing.B) {
	s := newShop(b)
	s.stock(2000, *benchEntries)
	file, err := os.CreateTemp(b.TempDir(), "")
	s.ok(err)
	defer file.Close()
	s.ok(Write(b.Context(), s.books, s.actor.ShopID, time.Now(), file))
	size, err := file.Seek(0, io.SeekCurrent)
	s.ok(err)

	restore := func(options Options) func() error {
		return func() error {
			verified, err := Verify(b.Context(), io.NewSectionReader(file, 0, size))
			if err == nil {
				_, err = verified.Restore(b.Context(), s.books, s.another().actor, options)
			}
			return err
		}
	}
	s.measure(b, "backup", func() error { return Write(b.Context(), s.books, s.actor.ShopID, time.Now(), io.Discard) })
	s.measure(b, "preview", restore(Options{DryRun: true}))
	s.measure(b, "restore", restore(Options{}))
}

// measure also reports how long another shop waits to save an entry meanwhile, and the most memory ever taken.
func (s *shop) measure(b *testing.B, name string, job func() error) {
	neighbour := s.another()
	b.Run(name, func(b *testing.B) {
		var waits []time.Duration
		for b.Loop() {
			done := make(chan error)
			go func() { done <- job() }()
			for running := true; running; {
				start := time.Now()
				neighbour.do(credit("", 100))
				waits = append(waits, time.Since(start))
				select {
				case err := <-done:
					s.ok(err)
					running = false
				case <-time.After(100 * time.Millisecond):
				}
			}
		}
		slices.Sort(waits)
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		b.ReportMetric(waits[len(waits)/2].Seconds()*1000, "neighbour-median-ms")
		b.ReportMetric(waits[len(waits)-1].Seconds()*1000, "neighbour-worst-ms")
		b.ReportMetric(float64(memory.Sys)/1e6, "peak-MB")
	})
}
