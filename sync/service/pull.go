package service

import (
	"cmp"
	"context"
	"slices"

	"bahi/sync/journal"
)

const defaultPageSize = 2500

// pull gives a page of the feed and then, if that reached the head, of what the fills still owe.
func pull(ctx context.Context, book journal.Snapshot, request journal.Request, news *journal.News) error {
	news.Head = book.Head()
	cursor, err := resume(ctx, book, request)
	if err != nil {
		return err
	}
	news.Cursor = cursor
	room := cmp.Or(request.PageSize, defaultPageSize)

	// A version touches only a few rows, so a window of versions is a bounded page that never splits a change.
	window := journal.Window{After: cursor.Version, UpTo: min(news.Head.Version, cursor.Version+int64(room))}
	news.AtHead = window.UpTo == news.Head.Version
	window.WithParents = !news.AtHead || len(cursor.Fills) > 0
	if err := feed(ctx, book, window, news); err != nil {
		return err
	}
	if news.AtHead {
		if err := fill(ctx, book, room, news); err != nil {
			return err
		}
	}

	if len(cursor.Fills) > 0 {
		news.Filling = &journal.Progress{Done: cursor.Filled, Total: max(cursor.Filled, cursor.ToFill)}
		if news.AtHead {
			news.Balances, err = book.Balances(ctx, cursor.BalancesAt)
			cursor.BalancesAt = news.Head.Version
		}
		return err
	}
	cursor.BalancesAt, cursor.Filled, cursor.ToFill = 0, 0, 0
	if news.AtHead {
		news.Checksums, err = book.Checksums(ctx, request.Checksums, cursor.Kinds)
	}
	return err
}

// resume gives the device's cursor for the kinds that both sides understand now. A kind that it has not covered
// gets a fill, so a first sync is only the case in which every kind is new.
func resume(ctx context.Context, book journal.Snapshot, request journal.Request) (*journal.Cursor, error) {
	had := journal.Cursor{Version: book.Head().Version}
	if request.Cursor != nil {
		had = *request.Cursor
	}
	if had.Version > book.Head().Version {
		return nil, journal.ErrRewound
	}
	cursor := had
	cursor.Kinds, cursor.Fills = []string{}, nil
	for _, kind := range book.Kinds() {
		if !slices.Contains(request.Kinds, kind) {
			continue
		}
		cursor.Kinds = append(cursor.Kinds, kind)
		if !slices.Contains(had.Kinds, kind) {
			if carrier := book.ComesWith(kind); carrier != "" && slices.Contains(request.Kinds, carrier) && !slices.Contains(had.Kinds, carrier) {
				continue
			}
			rows, err := book.Count(ctx, kind)
			if err != nil {
				return nil, err
			}
			cursor.Fills = append(cursor.Fills, journal.Fill{Kind: kind, UpTo: cursor.Version})
			cursor.ToFill += rows
		} else if i := slices.IndexFunc(had.Fills, func(f journal.Fill) bool { return f.Kind == kind }); i >= 0 {
			cursor.Fills = append(cursor.Fills, had.Fills[i])
		}
	}
	return &cursor, nil
}

func feed(ctx context.Context, book journal.Snapshot, window journal.Window, news *journal.News) error {
	if window.After == window.UpTo {
		return nil
	}
	for _, kind := range news.Cursor.Kinds {
		rows, err := book.Changes(ctx, kind, window)
		if err != nil {
			return err
		}
		if len(rows) > 0 {
			news.Rows[kind] = rows
		}
	}
	news.Cursor.Version = window.UpTo
	return nil
}

func fill(ctx context.Context, book journal.Snapshot, room int, news *journal.News) error {
	cursor := news.Cursor
	for room > 0 && len(cursor.Fills) > 0 {
		owed := &cursor.Fills[0]
		rows, after, err := book.Page(ctx, *owed, room)
		if err != nil {
			return err
		}
		units, err := book.Along(ctx, rows)
		if err != nil {
			return err
		}
		units[owed.Kind] = slices.Concat(rows, units[owed.Kind])
		for _, kind := range cursor.Kinds {
			if len(units[kind]) > 0 {
				news.Rows[kind] = append(news.Rows[kind], units[kind]...)
			}
		}
		room -= len(rows)
		cursor.Filled += len(rows)
		if owed.After = after; after == "" {
			cursor.Fills = cursor.Fills[1:]
		}
	}
	return nil
}
