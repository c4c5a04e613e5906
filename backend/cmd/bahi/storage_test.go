package main

import (
	"errors"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"

	"bahi/backend/internal/await"
	"bahi/backend/internal/dump"
	"bahi/backend/internal/localdb"
	"bahi/backend/internal/testdb"
	"bahi/migrations"
)

func poolBeside(t *testing.T, dir string) *pgxpool.Pool {
	pool, err := pgxpool.New(t.Context(), localdb.RunningURL(dir))
	must(t, err)
	t.Cleanup(pool.Close)
	return pool
}

func TestTheDatabaseIsDumpedBeforeAMigrationAndAfterAMissedNightAndANewerSchemaIsRefused(t *testing.T) {
	t.Parallel()
	dir := testdb.DataDir(t)
	first := startBahi(t, "serve", "--data-dir", dir)
	first.register()
	jobs, err := rivermigrate.New(riverpgxv5.New(poolBeside(t, dir)), &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	must(t, err)
	_, err = jobs.Migrate(t.Context(), rivermigrate.DirectionDown, &rivermigrate.MigrateOpts{MaxSteps: 1})
	must(t, err)
	wantAdvice(t, "start the server with this bahi first", "reset-password", "asha@example.com", "--data-dir", dir)
	wantAdvice(t, "start the server with this bahi first", "check", "--data-dir", dir)
	earlier := filepath.Join(t.TempDir(), "bahi.dump")
	printed(t, "backup", earlier, "--data-dir", dir)
	first.stop()

	dumps := filepath.Join(dir, "dumps")
	must(t, os.WriteFile(dumps, nil, 0o600))
	wantAdvice(t, "was not migrated, because it could not be dumped", "serve", "--data-dir", dir)
	twoDaysAgo := time.Now().AddDate(0, 0, -2)
	must(t, os.Chtimes(filepath.Join(dir, "postgres", "PG_VERSION"), twoDaysAgo, twoDaysAgo))
	must(t, errors.Join(os.Remove(dumps), os.Mkdir(dumps, 0o700)))
	sound, err := os.ReadFile(earlier)
	must(t, err)
	var expired string
	for daysBefore := range 3 {
		expired = filepath.Join(dumps, twoDaysAgo.AddDate(0, 0, -daysBefore).UTC().Format("2006-01-02T150405Z")+"-nightly.dump")
		must(t, os.WriteFile(expired, sound, 0o600))
	}
	var s storage
	s.DataDir, s.PostgresBin, s.KeepDumpDays = dir, os.Getenv("BAHI_POSTGRES_BIN"), 1
	db, err := s.openToServe(t.Context(), slog.New(slog.DiscardHandler))
	must(t, err)
	stop := sync.OnceFunc(db.close)
	defer stop()
	await.Until(t, "the oldest dump has expired", func() bool {
		_, err := os.Stat(expired)
		return err != nil
	})
	nightly, _ := s.dumpStore().Newest()

	known, err := migrations.Known()
	must(t, err)
	for name, want := range map[string]migrations.Version{"*-before-*": {Tables: known.Tables, Jobs: known.Jobs - 1}, filepath.Base(nightly): known} {
		if file, err := dump.Open(t.Context(), onlyFile(t, dir, "dumps", name), s.PostgresBin); err != nil || file.Version != want {
			t.Errorf("%s: got %+v, %v", name, file, err)
		}
	}
	if newest := db.newestDump(); newest.Before(twoDaysAgo.AddDate(0, 0, 1)) {
		t.Errorf("the newest dump is of %v", newest)
	}

	_, err = db.pool.Exec(t.Context(), `INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, true)`)
	must(t, err)
	wantAdvice(t, "run the newer bahi", "serve", "--database-url", db.directURL)
	wantAdvice(t, "run the newer bahi", "check", "--database-url", db.directURL)
	stop()
	wantAdvice(t, "run the newer bahi", "serve", "--data-dir", dir)
	printed(t, "backup", t.TempDir(), "--data-dir", dir)
}

// smallDisk gives a real file system, and a way to take all but so many bytes of it.
func smallDisk(t *testing.T) (dir string, leave func(bytes uint64)) {
	dir = emptyDataDir(t)
	if output, err := exec.Command("mount", "-t", "tmpfs", "-o", "size=200m,mode=755", "tmpfs", dir).CombinedOutput(); err != nil {
		t.Skipf("this user may not mount a small disk: %s", output)
	}
	t.Cleanup(func() { must(t, exec.Command("umount", "-l", dir).Run()) })
	filler := filepath.Join(dir, "filler")
	return dir, func(free uint64) {
		file, err := os.Create(filler)
		must(t, err)
		defer file.Close()
		if room := localdb.FreeBytes(dir); room > free {
			// By another program, since the race detector would follow every byte.
			fill := exec.Command("head", "-c", strconv.FormatUint(room-free, 10), "/dev/zero")
			fill.Stdout = file
			if err := fill.Run(); localdb.FreeBytes(dir) > free {
				must(t, err)
			}
		}
	}
}

func TestAFullDiskIsNamedWhateverWasBeingDoneAndLosesNothing(t *testing.T) {
	t.Parallel()
	disk, leave := smallDisk(t)
	const full, plenty = "is full: free some space", 1 << 30
	dir, file := filepath.Join(disk, "data"), filepath.Join(t.TempDir(), "bahi.dump")
	for _, free := range []uint64{0, 20 << 20} {
		leave(free)
		wantAdvice(t, full, "serve", "--data-dir", dir)
	}
	leave(plenty)
	first := startBahi(t, "serve", "--data-dir", dir)
	first.register()
	printed(t, "backup", file, "--data-dir", dir)
	first.want(201, "POST /api/customers/add", `{"name":"Baldev"}`, nil)

	leave(0)
	wantAdvice(t, full, "backup", disk, "--data-dir", dir)
	const entry = `{"id":"00000000-0000-4000-8000-000000000001","type":"expense","amount":85,"category":"General"}`
	first.want(503, "POST /api/ledger/add", entry, nil)
	leave(plenty)
	first.await(200, "GET /readyz")
	first.want(201, "POST /api/ledger/add", entry, nil)
	first.stop()

	leave(0)
	wantAdvice(t, full, "serve", "--data-dir", dir)
	for _, free := range []uint64{0, 20 << 20} {
		leave(free)
		wantAdvice(t, full, "restore", file, "--data-dir", dir)
	}
	leave(plenty)
	second := startBahi(t, "serve", "--data-dir", dir)
	second.token = first.token
	second.wantCustomers("[{Baldev}]")
	second.want(200, "POST /api/ledger/add", entry, nil)
	for _, pattern := range []string{"*.dump", ".bahi-*", "data/postgres-*"} {
		if left, _ := filepath.Glob(filepath.Join(disk, pattern)); len(left) > 0 {
			t.Errorf("%s was left behind", strings.Join(left, ", "))
		}
	}
}

func TestOneOfSeveralServersDumpsADatabaseAtAURLBeforeAMigrationAndFinishesAKilledRestore(t *testing.T) {
	directlyAndThroughPgBouncer(t, func(t *testing.T, db sharedDatabase) {
		serve, dumps := append([]string{"serve"}, db.flags...), t.TempDir()
		age := func() {
			jobs, err := rivermigrate.New(riverpgxv5.New(db.Pool), &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
			must(t, err)
			_, err = jobs.Migrate(t.Context(), rivermigrate.DirectionDown, &rivermigrate.MigrateOpts{MaxSteps: 1})
			must(t, err)
		}
		must(t, migrations.Up(t.Context(), db.Pool))
		age()
		noPrograms := slices.Concat(serve, []string{"--dump-dir", dumps, "--postgres-bin", t.TempDir()})
		wantAdvice(t, "was not migrated, because it could not be dumped", noPrograms...)
		startBahi(t, append(noPrograms, "--no-dumps")...).stop()
		age()

		_, err := db.Exec(t.Context(), `
			INSERT INTO users (id, email, password_hash, recovery_hash, created_at)
			VALUES (gen_random_uuid(), 'asha@example.com', '', 'a spent code', now());
			INSERT INTO members (id, shop_id, user_id, name, role, joined_at) SELECT id, id, id, '', 'owner', now() FROM users;
			CREATE TABLE unfinished_restore AS
			SELECT 'choices' AS source, '{"trustDump": false, "signOut": false, "dumpSchema": 5}'::jsonb AS data`)
		must(t, err)
		startTogether(t, db, "--dump-dir", dumps)
		if db.count(t, "users WHERE recovery_hash IS NULL") != 1 {
			t.Error("the restore was left unfinished")
		}
		known, err := migrations.Known()
		must(t, err)
		file, err := dump.Open(t.Context(), onlyFile(t, dumps, "*"), os.Getenv("BAHI_POSTGRES_BIN"))
		if err != nil || file.Version.Jobs != known.Jobs-1 {
			t.Errorf("got %+v, %v", file, err)
		}
	})
}
