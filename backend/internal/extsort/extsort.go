// Package extsort is an external merge sort, for lists that may not fit in memory. A short list never touches the disk.
package extsort

import (
	"bufio"
	"encoding/gob"
	"errors"
	"io"
	"slices"
)

const runBytes = 1 << 20

// A File is empty at first, and is written only at its end. It is the caller's, so that it counts in their share of the disk.
type File interface {
	io.Writer
	io.ReaderAt
	Size() int64
}

// A Sorter keeps only the exported fields of its items, and gives equal ones in no particular order.
type Sorter[T any] struct {
	Compare func(a, b T) int
	File    File

	items []T
	bytes int
	// runs are the sorted stretches of File.
	runs []*io.SectionReader
}

// Add takes an item, and about how many bytes of memory it holds.
func (s *Sorter[T]) Add(item T, bytes int) error {
	if s.items, s.bytes = append(s.items, item), s.bytes+bytes; s.bytes < runBytes {
		return nil
	}
	return s.writeRun()
}

func (s *Sorter[T]) writeRun() error {
	slices.SortFunc(s.items, s.Compare)
	start, out := s.File.Size(), bufio.NewWriterSize(s.File, 64<<10)
	encoder := gob.NewEncoder(out)
	for _, item := range s.items {
		if err := encoder.Encode(item); err != nil {
			return err
		}
	}
	err := out.Flush()
	s.items, s.bytes, s.runs = nil, 0, append(s.runs, io.NewSectionReader(s.File, start, s.File.Size()-start))
	return err
}

// Each gives all the items in order. Call it once.
func (s *Sorter[T]) Each(take func(T) error) error {
	if len(s.runs) > 0 {
		if err := s.writeRun(); err != nil {
			return err
		}
		return s.merge(take)
	}
	slices.SortFunc(s.items, s.Compare)
	for _, item := range s.items {
		if err := take(item); err != nil {
			return err
		}
	}
	return nil
}

type head[T any] struct {
	item T
	rest *gob.Decoder
}

func (s *Sorter[T]) merge(take func(T) error) error {
	var heads []*head[T] // the least is last
	advance := func(run *gob.Decoder) error {
		next := &head[T]{rest: run}
		err := run.Decode(&next.item)
		if err == nil {
			at, _ := slices.BinarySearchFunc(heads, next, func(a, b *head[T]) int { return s.Compare(b.item, a.item) })
			heads = slices.Insert(heads, at, next)
		} else if errors.Is(err, io.EOF) {
			return nil
		}
		return err
	}
	for _, run := range s.runs {
		if err := advance(gob.NewDecoder(run)); err != nil {
			return err
		}
	}
	for len(heads) > 0 {
		least := heads[len(heads)-1]
		heads = heads[:len(heads)-1]
		if err := errors.Join(take(least.item), advance(least.rest)); err != nil {
			return err
		}
	}
	return nil
}
