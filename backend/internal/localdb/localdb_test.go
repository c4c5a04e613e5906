package localdb

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"

	"bahi/backend/internal/await"
)

const parentOf = "LOCALDB_TEST_PARENT_OF"

// TestMain doubles as a parent that a test can kill: it runs a database until its input ends.
func TestMain(m *testing.M) {
	dir := os.Getenv(parentOf)
	if dir == "" {
		m.Run()
		removeBlank()
		return
	}
	db, err := Start(context.Background(), options(dir))
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(db.URL())
	_, _ = io.ReadAll(os.Stdin)
	db.Stop()
}

// A killed process loses nothing that it had handed to the system, so these tests need no fsync.
func options(dir string) Options {
	return Options{Dir: dir, BinDir: os.Getenv("BAHI_POSTGRES_BIN"), Settings: []string{"fsync=off"}}
}

func scratch(t *testing.T) string {
	t.Helper()
	dir, remove, err := ScratchDir()
	must(t, err)
	t.Cleanup(remove)
	must(t, os.Chmod(dir, 0o755))
	return dir
}

var removeBlank = func() {}

// blank is a stopped cluster with nothing in it.
var blank = sync.OnceValues(func() (string, error) {
	dir, remove, err := ScratchDir()
	if err != nil {
		return "", err
	}
	removeBlank = remove
	db, err := Start(context.Background(), options(dir))
	if err != nil {
		return "", err
	}
	db.Stop()
	return db.cluster, nil
})

// made is scratch for a test that is not about the first start. A copy takes a tenth of the time of initdb.
func made(t *testing.T) string {
	t.Helper()
	cluster, err := blank()
	must(t, err)
	dir := scratch(t)
	must(t, exec.Command("cp", "-Rp", cluster, dir).Run())
	return dir
}

func start(t *testing.T, dir string) *DB {
	t.Helper()
	db, err := Start(t.Context(), options(dir))
	must(t, err)
	t.Cleanup(db.Stop)
	return db
}

func startParent(t *testing.T, program, dir string, as *syscall.Credential) (*exec.Cmd, string) {
	t.Helper()
	parent := exec.Command(program)
	parent.Dir, parent.Env = "/", append(os.Environ(), parentOf+"="+dir)
	parent.SysProcAttr = &syscall.SysProcAttr{Credential: as}
	input, err := parent.StdinPipe()
	must(t, err)
	output, err := parent.StdoutPipe()
	must(t, err)
	must(t, parent.Start())
	t.Cleanup(func() {
		_ = input.Close()
		_ = parent.Wait()
	})
	url, err := bufio.NewReader(output).ReadString('\n')
	if !strings.HasPrefix(url, "postgres:") {
		t.Fatal(url, err)
	}
	return parent, strings.TrimSpace(url)
}

func ask(url, sql string) (string, error) {
	ctx := context.Background()
	conn, err := pgx.Connect(ctx, url)
	if err != nil {
		return "", err
	}
	defer conn.Close(ctx)
	results, err := conn.PgConn().Exec(ctx, sql).ReadAll()
	if err != nil || len(results[0].Rows) == 0 {
		return "", err
	}
	return string(results[0].Rows[0][0]), nil
}

func want(t *testing.T, url, sql, answer string) {
	t.Helper()
	if got, err := ask(url, sql); got != answer || err != nil {
		t.Fatalf("%s: got %q, %v; want %q", sql, got, err, answer)
	}
}

const write, read = `CREATE TABLE notes AS SELECT 'ਬਹੀ' AS note`, `SELECT note FROM notes`

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestTheDatabaseIsChecksummedOffTheNetworkAndKeptAcrossARestart(t *testing.T) {
	t.Parallel()
	dir := made(t)
	db := start(t, dir)
	want(t, db.URL(), `SHOW data_checksums`, "on")
	want(t, db.URL(), `SHOW listen_addresses`, "")
	want(t, db.URL(), write, "")
	want(t, RunningURL(dir), read, "ਬਹੀ")
	if _, err := Start(t.Context(), options(dir)); !errors.Is(err, ErrInUse) {
		t.Errorf("a second start gave %v", err)
	}
	if _, err := ask(db.URL(), `SELECT 'Asha Rani'::int`); err == nil {
		t.Error("a name was taken for a number")
	}
	db.Stop()
	if log, err := os.ReadFile(filepath.Join(dir, "postgres.log")); err != nil || strings.Contains(string(log), "Asha") || RunningURL(dir) != "" {
		t.Errorf("it still runs, or logged a value: %s %v", log, err)
	}
	want(t, start(t, dir).URL(), read, "ਬਹੀ")
}

func TestAKilledPostgreSQLComesBackWithItsData(t *testing.T) {
	t.Parallel()
	db := start(t, made(t))
	want(t, db.URL(), write, "")
	killed := readPIDFile(db.cluster).pid
	must(t, syscall.Kill(killed, syscall.SIGKILL))
	await.Until(t, "another PostgreSQL was ready", func() bool {
		now := readPIDFile(db.cluster)
		return now.ready && now.pid != killed
	})
	want(t, db.URL(), read, "ਬਹੀ")
}

func TestPostgreSQLStopsWhenItsParentIsKilled(t *testing.T) {
	t.Parallel()
	dir := made(t)
	parent, url := startParent(t, testProgram(t), dir, nil)
	want(t, url, write, "")
	must(t, parent.Process.Kill())
	await.Until(t, "PostgreSQL shut down", func() bool { return readPIDFile(clusterIn(dir)).pid == 0 })
	want(t, start(t, dir).URL(), read, "ਬਹੀ")
}

func TestAStartRightAfterAKillRecoversWhetherOrNotPostgreSQLWasKilledToo(t *testing.T) {
	t.Parallel()
	dir := made(t)
	parent, url := startParent(t, testProgram(t), dir, nil)
	want(t, url, write, "")
	for _, both := range []bool{false, true} {
		if both {
			must(t, syscall.Kill(readPIDFile(clusterIn(dir)).pid, syscall.SIGKILL))
		}
		must(t, parent.Process.Kill())
		_ = parent.Wait()
		parent, url = startParent(t, testProgram(t), dir, nil)
		want(t, url, read, "ਬਹੀ")
	}
}

func TestAPIDFileCopiedFromARunningDatabaseLeavesThatOneAlone(t *testing.T) {
	t.Parallel()
	original, other := start(t, made(t)), start(t, made(t))
	other.Stop()
	before := readPIDFile(original.cluster)
	must(t, exec.Command("cp", "-p", filepath.Join(original.cluster, pidFileName), other.cluster).Run())
	want(t, start(t, other.Dir).URL(), `SELECT 1`, "1")
	if readPIDFile(original.cluster) != before {
		t.Error("the original was stopped")
	}
}

func TestItRunsAsAUserWhoIsNotRoot(t *testing.T) {
	t.Parallel()
	home, program := scratch(t), testProgram(t)
	var user *syscall.Credential
	if os.Geteuid() == 0 {
		var err error
		user, err = unprivilegedUser()
		must(t, err)
		must(t, os.Chown(home, int(user.Uid), int(user.Gid)))
		// The test's own program lies in a folder of root's.
		must(t, exec.Command("install", "-m", "755", program, filepath.Join(home, "parent")).Run())
		program = filepath.Join(home, "parent")
	}
	_, url := startParent(t, program, filepath.Join(home, ".local", "bahi"), user)
	want(t, url, `SELECT 1`, "1")
}

func TestALongOrOddPathStillGetsASocket(t *testing.T) {
	t.Parallel()
	for _, name := range []string{strings.Repeat("long", 30), "ਬਹੀ & 'sons' 100%", "one,two"} {
		db := start(t, filepath.Join(scratch(t), name))
		want(t, db.URL(), `SELECT 1`, "1")
		db.Stop()
		if _, err := os.Stat(db.socketDir); db.socketDir != db.cluster && err == nil {
			t.Errorf("%s was left behind", db.socketDir)
		}
	}
}

func TestWhatCannotWorkIsExplainedInOneLineAndTouchesNoData(t *testing.T) {
	t.Parallel()
	holding := func(file, content string) string {
		dir := scratch(t)
		must(t, os.Mkdir(clusterIn(dir), 0o700))
		must(t, os.WriteFile(filepath.Join(clusterIn(dir), file), []byte(content), 0o600))
		return dir
	}
	scenarios := map[string]Options{
		"written by PostgreSQL 12":     options(holding("PG_VERSION", "12\n")),
		"is not a PostgreSQL database": options(holding("letter.txt", "mine")),
		"holds no PostgreSQL 15":       {Dir: scratch(t), BinDir: t.TempDir()},
		"cannot write in the data":     options(filepath.Join(clusterIn(holding("file", "")), "file", "data")),
	}
	if os.Geteuid() == 0 {
		closed := scratch(t)
		must(t, os.Chmod(closed, 0o700))
		scenarios["other users cannot enter"] = options(filepath.Join(closed, "data"))
	}
	for message, options := range scenarios {
		before, _ := os.ReadDir(clusterIn(options.Dir))
		_, err := Start(t.Context(), options)
		after, _ := os.ReadDir(clusterIn(options.Dir))
		if err == nil || !strings.Contains(err.Error(), message) || strings.Contains(err.Error(), "\n") || len(after) != len(before) {
			t.Errorf("got %v and %d files; want %q and %d", err, len(after), message, len(before))
		}
	}
}

func testProgram(t *testing.T) string {
	t.Helper()
	program, err := os.Executable()
	must(t, err)
	return program
}

func TestTheLockEndsThoughAChildStillSharesItsFile(t *testing.T) {
	t.Parallel()
	dir := scratch(t)
	lock, err := lockDir(dir)
	must(t, err)
	shared, err := syscall.Dup(int(lock.Fd()))
	must(t, err)
	defer func() { _ = syscall.Close(shared) }()
	(&DB{lock: lock}).unlock()
	again, err := lockDir(dir)
	must(t, err)
	must(t, again.Close())
}
