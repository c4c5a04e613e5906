package book_test

import (
	"testing"

	"bahi/sync/journal"
)

func benchShop(b *testing.B) (s *shop, customers []string) {
	s = newShop(b)
	for range 200 {
		customers = append(customers, s.addCustomer("Asha"))
	}
	return s, customers
}

func BenchmarkAPushOf500Entries(b *testing.B) {
	s, customers := benchShop(b)
	for b.Loop() {
		b.StopTimer()
		var mutations []journal.Mutation
		for _, operation := range credits(journal.MaxMutations, customers) {
			mutations = append(mutations, mutation(operation.Command))
		}
		b.StartTimer()
		_, _, err := s.book.Push(b.Context(), s.actor, journal.Mark{}, mutations)
		s.ok(err)
	}
	b.ReportMetric(float64(b.N*journal.MaxMutations)/b.Elapsed().Seconds(), "entries/s")
}

func BenchmarkABatchOf2000Entries(b *testing.B) {
	s, customers := benchShop(b)
	for b.Loop() {
		b.StopTimer()
		operations := credits(2000, customers)
		b.StartTimer()
		s.apply(operations)
	}
	b.ReportMetric(float64(b.N*2000)/b.Elapsed().Seconds(), "entries/s")
}
