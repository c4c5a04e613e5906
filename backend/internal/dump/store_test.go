package dump

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"bahi/migrations"
)

func inIndia(t *testing.T, clock string) time.Time {
	at, err := time.Parse("2006-01-02 15:04 -0700", clock+" +0530")
	must(t, err)
	return at
}

func storeAt(t *testing.T, clock string) Store {
	dir := t.TempDir()
	return Store{Dir: dir, DataDir: dir, BinDir: binDir, Days: 14, Now: func() time.Time { return inIndia(t, clock) }}
}

func put(t *testing.T, s Store, content []byte, names ...string) {
	for _, name := range names {
		must(t, os.WriteFile(filepath.Join(s.Dir, name), content, 0o600))
	}
}

func holds(t *testing.T, s Store, want ...string) {
	t.Helper()
	entries, err := os.ReadDir(s.Dir)
	must(t, err)
	var got []string
	for _, entry := range entries {
		got = append(got, entry.Name())
	}
	if !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestADumpIsDueOnceANightHasPassedWithoutOne(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		created, now, dump string
		due                bool
	}{
		{"2026-04-01 09:00", "2026-04-01 21:00", "", false},
		{"2026-04-01 09:00", "2026-04-02 01:59", "", false},
		{"2026-04-01 09:00", "2026-04-02 02:00", "", true},
		{"2026-04-01 09:00", "2026-04-09 09:00", "2026-04-08T033000Z-nightly.dump", true},
		{"2026-04-01 09:00", "2026-04-09 09:00", "2026-04-08T203000Z-nightly.dump", false},
		{"2026-04-01 09:00", "2026-04-09 09:00", "2026-04-09T030000Z-before-restore.dump", true},
		{"2026-04-01 09:00", "2026-04-09 09:00", "2036-04-09T030000Z-nightly.dump", true},
		{"2036-04-01 09:00", "2026-04-09 09:00", "", true},
	} {
		s := storeAt(t, c.now)
		put(t, s, nil, strings.Fields(c.dump)...)
		if s.isDue(inIndia(t, c.created)) != c.due {
			t.Errorf("%+v: got the opposite", c)
		}
	}
}

// stopAtFirstLine ends a nightly loop once it has said what became of its dump.
type stopAtFirstLine struct {
	said string
	stop func()
}

func (s *stopAtFirstLine) Write(line []byte) (int, error) {
	s.said = string(line)
	s.stop()
	return len(line), nil
}

func TestAMissedNightIsCaughtUpAtOnceAndAFailureIsLogged(t *testing.T) {
	t.Parallel()
	night := func(s Store, url string) string {
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		log := &stopAtFirstLine{stop: stop}
		s.KeepNightly(ctx, url, inIndia(t, "2026-04-01 09:00"), slog.New(slog.NewTextHandler(log, nil)))
		return log.said
	}
	s := storeAt(t, "2026-04-09 09:00")
	if said := night(s, "postgres:///bahi?host="+s.Dir); !strings.Contains(said, "the nightly dump failed") {
		t.Errorf("got %s", said)
	}
	holds(t, s)
	night(s, booksOf(t, "asha@example.com").URL)
	holds(t, s, "2026-04-09T033000Z-nightly.dump")
	if _, at := s.Newest(); !at.Equal(s.Now()) {
		t.Errorf("the newest is of %v", at)
	}
}

func TestEveryKindOfCopyExpiresButNeverTheLastThreeGoodNights(t *testing.T) {
	t.Parallel()
	sound, err := os.ReadFile(booksOf(t, "asha@example.com").dump())
	must(t, err)
	s := storeAt(t, "2026-04-30 09:00")
	old := []string{
		"2026-04-01T030000Z-nightly.dump", "2026-04-02T030000Z-before-migrating-5.7.dump", "2026-04-03T030000Z-before-restore.dump",
		"2026-04-03T040000Z-before-restore-at-url.dump", "postgres-until-2026-04-04T030000.000Z",
	}
	others := []string{"bahi-2020-01-01T000000Z.dump", "2020-01-01T000000Z-mine.dump", "postgres", "postgres-until-2026-04-17T030000.000Z"}
	good, cut, later := "2026-04-05T030000Z-nightly.dump", "2026-04-06T030000Z-nightly.dump", "2026-04-07T030000Z-before-restore.dump"
	put(t, s, sound, slices.Concat(old, others, []string{good, later})...)
	put(t, s, sound[:len(sound)-9], cut)
	must(t, s.expire(t.Context()))
	holds(t, s, slices.Concat(old, others, []string{good, cut, later})...)

	// Switched on again after three weeks.
	since := []string{"2026-04-08T030000Z-nightly.dump", "2026-04-30T030000Z-nightly.dump"}
	put(t, s, sound, since...)
	must(t, s.expire(t.Context()))
	holds(t, s, slices.Concat(others, since, []string{good, cut, later})...)

	recent := []string{"2026-04-16T040000Z-nightly.dump", "2026-04-28T030000Z-nightly.dump", "2026-04-29T030000Z-nightly.dump", "2026-04-30T030000Z-nightly.dump"}
	put(t, s, sound, append(recent, partialPrefix+"killed")...)
	must(t, os.Chtimes(filepath.Join(s.Dir, partialPrefix+"killed"), time.Time{}, inIndia(t, "2026-04-29 02:00")))
	must(t, s.expire(t.Context()))
	holds(t, s, append(others, recent...)...)

	s = storeAt(t, "2026-04-30 09:00")
	put(t, s, nil, old...)
	must(t, s.expire(t.Context()))
	holds(t, s, old...)
}

func TestAMigrationThatIsTriedOverAndOverLeavesOneDumpOfEachSchema(t *testing.T) {
	t.Parallel()
	s, url := storeAt(t, "2026-04-09 09:00"), booksOf(t, "asha@example.com").URL
	kept := []string{"2026-04-01T030000Z-before-migrating-5.7.dump", "2026-04-09T032800Z-before-migrating-4.7.dump"}
	put(t, s, nil, append(kept, "2026-04-09T032900Z-before-migrating-5.7.dump")...)
	_, err := s.AddBeforeMigrating(t.Context(), url, migrations.Version{Tables: 5, Jobs: 7})
	must(t, err)
	holds(t, s, append(kept, "2026-04-09T033000Z-before-migrating-5.7.dump")...)
}
