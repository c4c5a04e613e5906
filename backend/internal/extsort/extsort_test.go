package extsort

import (
	"bytes"
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
)

type memoryFile struct{ bytes.Buffer }

func (f *memoryFile) Size() int64 { return int64(f.Len()) }
func (f *memoryFile) ReadAt(into []byte, at int64) (int, error) {
	return bytes.NewReader(f.Bytes()).ReadAt(into, at)
}

func TestAListOfAnyLengthIsSortedWithOneRunInMemory(t *testing.T) {
	const inARun = 8
	random := rand.New(rand.NewPCG(1, 1))
	for _, length := range []int{0, inARun - 1, inARun, inARun + 1, 50 * inARun} {
		file := &memoryFile{}
		s := Sorter[int]{Compare: cmp.Compare[int], File: file}
		var want, got []int
		for i := range length {
			want = append(want, random.IntN(100))
			if err := s.Add(want[i], runBytes/inARun); err != nil || len(s.items) >= inARun {
				t.Fatalf("%d are in memory: %v", len(s.items), err)
			}
		}
		err := s.Each(func(item int) error { got = append(got, item); return nil })
		if slices.Sort(want); err != nil || !slices.Equal(got, want) || (file.Len() == 0) != (length < inARun) {
			t.Errorf("of %d, with %d bytes on disk: got %v, %v", length, file.Len(), got, err)
		}
	}
}
