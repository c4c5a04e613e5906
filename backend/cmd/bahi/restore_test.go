package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"bahi/backend/internal/alerts/fake"
	"bahi/backend/internal/database"
	"bahi/backend/internal/files"
	"bahi/backend/internal/localdb"
	"bahi/backend/internal/testdb"
)

func wantAdvice(t *testing.T, advice string, args ...string) {
	t.Helper()
	if args[0] == "serve" {
		args = append(args, "--addr", "127.0.0.1:0", "--log-level", "error")
	}
	if err := run(t.Context(), args, io.Discard); !strings.Contains(fmt.Sprint(err), advice) {
		t.Errorf("%s: got %v, want %q", args, err, advice)
	}
}

func onlyFile(t *testing.T, pattern ...string) string {
	t.Helper()
	found, err := filepath.Glob(filepath.Join(pattern...))
	if len(found) != 1 {
		t.Fatalf("%s: found %v, %v", pattern, found, err)
	}
	return found[0]
}

func (r *running) wantCustomers(names string) {
	r.t.Helper()
	var customers []struct{ Name string }
	if r.want(200, "GET /api/customers/user", "", &customers); fmt.Sprint(customers) != names {
		r.t.Errorf("got %v, want %s", customers, names)
	}
}

// putFile stores a PDF that has every value of a byte, and gives its hash.
func (r *running) putFile() string {
	r.t.Helper()
	pdf := []byte("%PDF-1.4\n")
	for value := range 256 {
		pdf = append(pdf, byte(value))
	}
	pdf = append(pdf, "%%EOF"...)
	r.want(200, "PUT /api/files/"+files.Hash(pdf), string(pdf), nil)
	return files.Hash(pdf)
}

func TestARestoreKeepsWhatItReplacesAndCanBeUndone(t *testing.T) {
	t.Parallel()
	dir, stick := testdb.DataDir(t), t.TempDir()
	first := startBahi(t, "serve", "--data-dir", dir)
	first.register()
	first.want(201, "POST /api/customers/add", `{"name":"Baldev"}`, nil)
	first.putFile()
	said := printed(t, "backup", stick, "--data-dir", dir)
	file := onlyFile(t, stick, "*")
	if info, err := os.Stat(file); err != nil || info.Mode() != 0o600 || !strings.Contains(said, file) || !strings.Contains(said, "the database in "+dir) {
		t.Errorf("said %q of %v: %v", said, info, err)
	}
	first.want(201, "POST /api/customers/add", `{"name":"Charan"}`, nil)
	lost := first.token
	first.want(200, "POST /api/auth/logout", "", nil)
	first.login(200, "asha@example.com", "kirana-store-42")
	wantAdvice(t, "exists already", "backup", file, "--data-dir", dir)
	wantAdvice(t, "a server is using", "restore", file, "--data-dir", dir)
	wantAdvice(t, "in use by another bahi", "serve", "--data-dir", dir)
	first.stop()

	said = printed(t, "restore", file, "--data-dir", dir)
	kept := onlyFile(t, dir, "dumps", "*-before-restore.dump")
	if !strings.Contains(said, kept) || !strings.Contains(said, "just before this restore:\n  asha@example.com") ||
		!strings.Contains(said, "to the database in "+dir) || strings.Contains(said, "no Bahi database") {
		t.Errorf("got %s", said)
	}
	second := startBahi(t, "serve", "--data-dir", dir)
	second.token = lost
	second.want(401, "GET /api/auth/me", "", nil)
	second.token = first.token
	second.wantCustomers("[{Baldev}]")
	var usage files.Usage
	if second.want(200, "GET /api/files", "", &usage); usage != (files.Usage{Used: files.Cost(1), Quota: files.DefaultQuota}) {
		t.Errorf("the file is not back: %+v", usage)
	}
	printed(t, "check", "--data-dir", dir) // which finds its bytes as they were
	second.stop()

	// A damaged database gives way too, and its files are kept. Nothing says who was signed out, so everyone is.
	must(t, os.WriteFile(filepath.Join(dir, "postgres", "global", "pg_control"), []byte("damaged"), 0o600))
	wantAdvice(t, "bring back a dump with bahi restore", "serve", "--data-dir", dir)
	said = printed(t, "restore", kept, "--data-dir", dir)
	folder := onlyFile(t, dir, "postgres-*")
	if control, _ := os.ReadFile(filepath.Join(folder, "global", "pg_control")); string(control) != "damaged" ||
		!strings.Contains(said, folder) || !strings.Contains(said, "--trust-dump") {
		t.Errorf("got %s", said)
	}
	third := startBahi(t, "serve", "--data-dir", dir)
	third.token = first.token
	third.want(401, "GET /api/auth/me", "", nil)
	third.login(200, "asha@example.com", "kirana-store-42")
	third.wantCustomers("[{Baldev} {Charan}]")
	third.stop()

	// Nor does a database that was copied into place, and so has lost its mark.
	must(t, os.Remove(onlyFile(t, dir, "served-*")))
	if said = printed(t, "restore", file, "--data-dir", dir); !strings.Contains(said, "itself a copy") || !strings.Contains(said, "--trust-dump") {
		t.Errorf("got %s", said)
	}
}

func TestADatabaseAtAURLIsDumpedAndRestoredLikeThePrivateOne(t *testing.T) {
	t.Parallel()
	dumps, file := t.TempDir(), filepath.Join(t.TempDir(), "bahi.dump")
	provider, err := localdb.Start(t.Context(), localdb.Options{Dir: emptyDataDir(t), BinDir: os.Getenv("BAHI_POSTGRES_BIN"), Settings: []string{"fsync=off"}})
	must(t, err)
	t.Cleanup(provider.Stop)
	url := provider.URL()
	wantAdvice(t, "holds nothing of Bahi's", "backup", file, "--database-url", url)
	first := startBahi(t, "serve", "--database-url", url)
	first.register()
	first.want(201, "POST /api/customers/add", `{"name":"Baldev"}`, nil)
	printed(t, "backup", file, "--database-url", url)
	first.want(201, "POST /api/customers/add", `{"name":"Charan"}`, nil)
	first.login(200, "asha@example.com", "kirana-store-42") // a sign-in that the dump lacks
	wantAdvice(t, "stop every bahi server", "restore", file, "--database-url", url, "--dump-dir", dumps)
	first.stop()

	restore := func(file, customers, pooler string) {
		said := printed(t, "restore", file, "--database-url", pooler, "--direct-database-url", url, "--dump-dir", dumps)
		if !strings.Contains(said, `to the database "bahi" at /`) || strings.Contains(said, "no Bahi database") {
			t.Errorf("got %s", said)
		}
		next := startBahi(t, "serve", "--database-url", url)
		next.token = first.token
		next.wantCustomers(customers)
		next.stop()
	}
	restore(file, "[{Baldev}]", testdb.PgBouncer(t, url, "transaction"))
	stoppedPooler := "postgres:///bahi?host=" + t.TempDir()
	restore(onlyFile(t, dumps, "*"), "[{Baldev} {Charan}]", stoppedPooler)

	pool, err := database.Connect(t.Context(), url)
	must(t, err)
	defer pool.Close()
	_, err = pool.Exec(t.Context(), "CREATE DATABASE elsewhere")
	must(t, err)
	said := printed(t, "restore", file, "--database-url", url+"&dbname=elsewhere", "--dump-dir", dumps)
	if !strings.Contains(said, `"elsewhere"`) || !strings.Contains(said, "There was no Bahi database there") {
		t.Errorf("got %s", said)
	}
}

func TestAfterARestoreOverAnotherPostgreSQLsDataNoSMSGoesTwice(t *testing.T) {
	t.Parallel()
	phone, dir, file := fake.AndroidGateway(t), testdb.DataDir(t), filepath.Join(t.TempDir(), "bahi.dump")
	serve := []string{"serve", "--data-dir", dir, "--alert-delay", "0s", "--quiet-hours", "0-0",
		"--sms-provider", "android", "--sms-url", phone.URL, "--sms-user", fake.User, "--sms-password", fake.Password}
	first := startBahi(t, serve...)
	shopID := first.register()
	var customer struct{ ID string }
	first.want(201, "POST /api/customers/add", `{"name":"Ravi","phone":"9000000001","smsAlerts":true}`, &customer)
	printed(t, "backup", file, "--data-dir", dir)
	outbox := fmt.Sprintf(`{"protocol":1,"nonce":"n","shopId":%q,"kinds":["profile"],"mutations":[{"id":%q,"name":"entry.add","v":1,"at":%q,
		"args":{"id":%[2]q,"fields":{"type":"expense","amountPaise":8500,"category":"General","customerId":%[4]q}}}]}`,
		shopID, "00000000-0000-4000-8000-000000000001", time.Now().UTC().Format("2006-01-02T15:04:05.000Z"), customer.ID)
	first.want(200, "POST /api/sync", outbox, nil)
	phone.Await(1)
	first.stop()

	must(t, os.WriteFile(filepath.Join(dir, "postgres", "PG_VERSION"), []byte("12\n"), 0o600))
	wantAdvice(t, "move to another version with bahi restore", serve...)
	if said := printed(t, "restore", file, "--data-dir", dir, "--trust-dump"); !strings.Contains(said, "written by PostgreSQL 12") {
		t.Errorf("got %s", said)
	}
	second := startBahi(t, serve...)
	second.token = first.token
	second.want(200, "POST /api/sync", outbox, nil)
	var attempts any
	for deadline := time.Now().Add(time.Minute); !strings.Contains(fmt.Sprint(attempts), "restored"); time.Sleep(50 * time.Millisecond) {
		second.want(200, "GET /api/alerts/customer/"+customer.ID, "", &attempts)
		if len(phone.Received()) != 1 || time.Now().After(deadline) {
			t.Fatalf("%d were sent: %v", len(phone.Received()), attempts)
		}
	}
}

func TestAMistakeInBackingUpOrRestoringSaysWhatToDoAndMakesNothing(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	dir, letter, dumps := filepath.Join(folder, "data"), filepath.Join(folder, "letter.txt"), t.TempDir()
	must(t, os.WriteFile(letter, []byte("Dear Asha,"), 0o600))
	must(t, os.WriteFile(filepath.Join(dumps, "2020-04-01T030000Z-nightly.dump"), nil, 0o600))
	for line, advice := range map[string]string{
		"backup " + folder:          "holds no database",
		"backup -":                  "needs a file",
		"restore":                   "<file>",
		"restore " + folder:         "name one dump",
		"restore " + letter:         "is not a dump",
		"restore " + letter + "s":   "check its name",
		"serve --keep-dump-days 0":  "a number of days",
		"serve --dump-dir " + dumps: "run bahi restore " + dumps,

		"serve --dump-dir " + letter:                     "a --dump-dir that this user can write in",
		"serve --dump-dir " + letter + "/dumps":          "a --dump-dir that this user can write in",
		"backup --dump-dir " + dumps:                     "unknown flag --dump-dir",
		"check --keep-dump-days 3":                       "unknown flag --keep-dump-days",
		"serve --direct-database-url host=" + folder:     "pass both",
		"backup --direct-database-url host=" + folder:    "pass both",
		"restore x --direct-database-url host=" + folder: "pass both",
	} {
		wantAdvice(t, advice, append(strings.Fields(line), "--data-dir", dir)...)
		onlyFile(t, folder, "*")
	}
}
