package importer

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/money"
	"bahi/backend/internal/testdb"
)

var seeds = flag.Uint64("seeds", 6, "how many random books are written in each layout")

func randomBook(random *rand.Rand) []move {
	moves, date := make([]move, 2+random.IntN(14)), time.Date(2025, 4, 1+random.IntN(200), 0, 0, 0, 0, time.UTC)
	for i := range moves {
		// Some amounts could pass for a workbook's dates, and some repeat.
		due := []int{100 + random.IntN(50_000), 100 * (40_000 + random.IntN(7000)), 100 * (1 + random.IntN(900_000)), 6000}[random.IntN(4)]
		date = date.AddDate(0, 0, random.IntN(9))
		moves[i] = move{date, []string{"Asha Rani", "Total Gas Agency", "रमेश कुमार", "C.D. Gupta"}[random.IntN(4)], money.Paise(due * (1 - 2*random.IntN(2)))}
	}
	return moves
}

func figuresThatCount(pages []*page) (figures []*figure) {
	for _, p := range pages {
		for _, value := range slices.Concat(p.rows...) {
			if text, is := value.(signed); is {
				value = text.figure
			}
			if amount, is := value.(*figure); is && amount.counts {
				figures = append(figures, amount)
			}
		}
	}
	return figures
}

func TestARandomBookComesBackFromEachLayoutAndAnAlteredFigureIsAQuestion(t *testing.T) {
	t.Parallel()
	pool := testdb.New(t)
	for program, write := range writers {
		for seed := range *seeds {
			t.Run(fmt.Sprint(program, " ", seed), func(t *testing.T) {
				s, random := newShop(t, pool), rand.New(rand.NewPCG(seed, 14))
				pages, moves := write(random, randomBook(random))
				save := func() string {
					if len(pages) == 1 && seed%2 == 1 {
						return asCSV(pages[0])
					}
					return asWorkbook(pages)
				}
				t.Log(asCSV(pages[len(pages)-1]))
				report := s.imports(save())
				var got, want []string
				for _, l := range s.lines() {
					got = append(got, fmt.Sprint(l.Date, l.CustomerName, l.Type == ledger.Given, l.AmountPaise))
				}
				for _, m := range moves {
					if m.date.IsZero() {
						m.date = s.now
					}
					want = append(want, fmt.Sprint(m.date.Format(time.DateOnly), m.name, m.due > 0, m.size()))
				}
				s.same(report.Layout.Name, program)
				s.same(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want)))

				statesTotal := program != "tallyDayBook" && program != "phonePe"
				if s.same(len(report.Proofs) > 0, statesTotal); !statesTotal {
					return
				}
				figures := figuresThatCount(pages)
				altered := figures[random.IntN(len(figures))]
				altered.paise += money.Paise([]int{1, 100, 1 + random.IntN(1_000_000)}[random.IntN(3)])
				_, err := newShop(t, pool).try(save(), Mapping{})
				if refusal, asked := errors.AsType[*Refusal](err); !asked || len(refusal.Questions[0].Choices) == 0 {
					t.Fatalf("with a figure altered to %s: %v", altered.paise.Decimal(), err)
				}
			})
		}
	}
}
