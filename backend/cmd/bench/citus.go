package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"

	json "github.com/go-json-experiment/json/v1"

	"bahi/backend/internal/ledger"
	"bahi/backend/internal/localdb"
	"bahi/backend/internal/testdb/citus"
	"bahi/sync/journal"
)

// onCitus times the same books on plain PostgreSQL and on a cluster, which take turns.
func onCitus(ctx context.Context) error {
	cluster, err := citus.Start(ctx)
	if err != nil {
		return err
	}
	defer cluster.Stop()
	scratch, remove, err := localdb.ScratchDir()
	if err != nil {
		return err
	}
	defer remove()
	private, err := localdb.Start(ctx, localdb.Options{Dir: scratch, BinDir: os.Getenv("BAHI_POSTGRES_BIN")})
	if err != nil {
		return err
	}
	defer private.Stop()

	var sides [2]bench
	for i, url := range []string{private.URL(), cluster.Coordinator.URL()} {
		if sides[i], err = serveSeeded(ctx, workDir(scratch), url, i == 1); err != nil {
			return err
		}
		defer sides[i].stop()
	}
	measures := []struct {
		name string
		take func(bench, context.Context) (float64, error)
	}{
		{"A first sync of 100,000 entries, ms", bench.timeFirstSync},
		{"One write, ms", func(b bench, _ context.Context) (float64, error) { return b.timeExchange(1) }},
		{"A pull of one entry, ms", func(b bench, _ context.Context) (float64, error) { return b.timeExchange(0) }},
		{"Single writes a second, 32 at once", bench.sampleSingleWrites},
	}
	fmt.Println("| Median of 5 | Plain | Citus | Ratio |\n|---|---|---|---|")
	for _, measure := range measures {
		var taken [2]stopwatch
		for turn := range 2 * samples {
			figure, err := measure.take(sides[turn%2], ctx)
			if err != nil {
				return fmt.Errorf("%s: %w", measure.name, err)
			}
			taken[turn%2] = append(taken[turn%2], figure)
		}
		plain, spread := taken[0].median(), taken[1].median()
		fmt.Printf("| %s | %.4g | %.4g | %.2fx |\n", measure.name, plain, spread, spread/plain)
	}
	return nil
}

func serveSeeded(ctx context.Context, dir workDir, url string, distribute bool) (b bench, err error) {
	err = seedAt(ctx, url, func(s *seeder) (err error) {
		if b.Huge, _, err = s.open(ctx, "large", largeBook); err == nil {
			b.Busy, err = s.openBusy(ctx)
		}
		return err
	})
	if err == nil && distribute {
		if said, err := exec.CommandContext(ctx, "bin/bahi", "distribute", "--database-url", url).CombinedOutput(); err != nil {
			return b, fmt.Errorf("%w: %s", err, said)
		}
		// The shards are new, and have no statistics.
		err = seedAt(ctx, url, func(*seeder) error { return nil })
	}
	if err == nil {
		b.server, err = startServer(ctx, dir, "--database-url", url, "--no-dumps")
	}
	return b, err
}

// timeExchange times a push of one entry, or with none, the other device's pull of it.
func (b bench) timeExchange(entries int) (float64, error) {
	writes, pulls, err := b.timeExchanges(&b.Huge, func(*device) error { return nil })
	if err != nil {
		return 0, err
	}
	return []stopwatch{pulls, writes}[entries].median(), nil
}

func (b bench) sampleSingleWrites(ctx context.Context) (float64, error) {
	rates, err := b.rates(ctx, 1, writersAtOnce, b.writeAnywhere)
	if err != nil {
		return 0, err
	}
	return rates[0], nil
}

// timeFirstSync fetches every page, and stores none.
func (b bench) timeFirstSync(context.Context) (float64, error) {
	line, err := b.dial()
	if err != nil {
		return 0, err
	}
	defer line.conn.Close()
	request := journal.Request{Protocol: journal.Protocol, ShopID: b.Huge.ID, Kinds: ledger.KindNames(), PageSize: journal.MaxPageSize}
	var watch stopwatch
	err = watch.time(func() error {
		for request.Cursor == nil || len(request.Cursor.Fills) > 0 {
			body, _ := json.Marshal(request) // plain data, which cannot fail
			text, err := line.call(&b.Huge, "POST /api/sync", body, http.StatusOK)
			var reply struct {
				Head   journal.Mark
				Cursor *journal.Cursor
			}
			if err := errors.Join(err, json.Unmarshal(text, &reply)); err != nil {
				return err
			}
			request.Seen, request.Cursor = reply.Head, reply.Cursor
		}
		return nil
	})
	return watch[0], err
}
