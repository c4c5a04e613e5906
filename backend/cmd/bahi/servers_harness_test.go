package main

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"

	json "github.com/go-json-experiment/json/v1"
	"github.com/jackc/pgx/v5/pgxpool"

	"bahi/backend/internal/database"
	"bahi/backend/internal/localdb"
	"bahi/backend/internal/testdb"
)

const asServerProcess = "BAHI_TEST_AS_SERVER_PROCESS"

// With that variable set, the test binary is bahi itself, until the test that started it is gone.
func init() {
	if os.Getenv(asServerProcess) == "" {
		return
	}
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		os.Exit(1)
	}()
	program{os.Stdout, cheapHashes}.main()
	os.Exit(0)
}

// sharedDatabase starts empty. The test's own pool passes no pooler.
type sharedDatabase struct {
	*pgxpool.Pool
	flags []string
}

func directlyAndThroughPgBouncer(t *testing.T, test func(*testing.T, sharedDatabase)) {
	t.Parallel()
	postgres, err := localdb.Start(t.Context(), localdb.Options{
		Dir: testdb.DataDir(t), BinDir: os.Getenv("BAHI_POSTGRES_BIN"), Settings: []string{"fsync=off", "max_connections=100"},
	})
	must(t, err)
	t.Cleanup(postgres.Stop)
	admin, err := database.Connect(t.Context(), postgres.URL())
	must(t, err)
	t.Cleanup(admin.Close)
	for _, way := range []string{"direct", "pooled"} {
		_, err := admin.Exec(t.Context(), "CREATE DATABASE "+way)
		must(t, err)
		t.Run(way, func(t *testing.T) {
			url := postgres.URL() + "&dbname=" + way
			pool, err := database.Connect(t.Context(), url)
			must(t, err)
			t.Cleanup(pool.Close)
			db := sharedDatabase{pool, []string{"--database-url", url}}
			if way == "pooled" {
				db.flags = []string{"--database-url", testdb.PgBouncer(t, url, "transaction"), "--direct-database-url", url}
			}
			test(t, db)
		})
	}
}

func (db sharedDatabase) count(t *testing.T, from string, args ...any) (n int) {
	t.Helper()
	must(t, db.QueryRow(t.Context(), "SELECT count(*) FROM "+from, args...).Scan(&n))
	return n
}

// hold keeps the locks that sql takes until release is called.
func (db sharedDatabase) hold(t *testing.T, sql string) (release func()) {
	tx, err := db.Begin(t.Context())
	must(t, err)
	release = func() { _ = tx.Rollback(t.Context()) }
	t.Cleanup(release)
	_, err = tx.Exec(t.Context(), sql)
	must(t, err)
	return release
}

// serverProcess is a server that shares no memory with the test.
type serverProcess struct {
	*running
	// name is what PostgreSQL calls its connections.
	name   string
	output io.Reader
	// end sends a signal and waits. Only its first call counts.
	end func(os.Signal)
}

// startTogether launches both before it waits for either.
func startTogether(t *testing.T, db sharedDatabase, flags ...string) (a, b *serverProcess) {
	args := slices.Concat([]string{"serve", "--addr", "127.0.0.1:0", "--metrics-addr", "127.0.0.1:0", "--log-level", "warn"}, db.flags, flags)
	a, b = launchServer(t, args), launchServer(t, args)
	for _, s := range []*serverProcess{a, b} {
		s.awaitStart(s.output)
		s.awaitMetric("bahi_hearing_other_servers 1")
	}
	return a, b
}

func launchServer(t *testing.T, args []string) *serverProcess {
	self, err := os.Executable()
	must(t, err)
	cmd := exec.Command(self, args...)
	var log strings.Builder
	name := rand.Text()
	// With one processor, a few busy shops are enough for their writes to share commits.
	// A low GOGC keeps the heap small, since the race detector multiplies it.
	cmd.Env, cmd.Stderr = append(os.Environ(), asServerProcess+"=1", "GORACE=atexit_sleep_ms=0", "GOMAXPROCS=1", "GOGC=100", "PGAPPNAME="+name), &log
	_, err = cmd.StdinPipe()
	must(t, err)
	s := &serverProcess{running: &running{t: t}, name: name}
	s.output, err = cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	var once sync.Once
	s.end = func(signal os.Signal) {
		once.Do(func() {
			_ = cmd.Process.Signal(signal)
			err := cmd.Wait()
			if said := log.String(); err != nil && signal != os.Kill || strings.Contains(said, `"level":"ERROR"`) || strings.Contains(said, "DATA RACE") {
				t.Errorf("the server ended with %v, and said:\n%s", err, said)
			}
		})
	}
	t.Cleanup(func() { s.end(os.Interrupt) })
	return s
}

func getText(t *testing.T, url string) (status int, body string) {
	t.Helper()
	response, err := http.Get(url)
	must(t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	must(t, err)
	return response.StatusCode, string(text)
}

func (s *serverProcess) postFile(path, field string, content []byte, into any) error {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	file, _ := form.CreateFormFile(field, "file")
	_, _ = file.Write(content)
	_ = form.Close()
	request, err := http.NewRequestWithContext(s.t.Context(), http.MethodPost, s.url+path, &body)
	if err != nil {
		return err
	}
	request.Header = http.Header{"Authorization": {"Bearer " + s.token}, "Content-Type": {form.FormDataContentType()}}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: got %d", path, response.StatusCode)
	}
	return json.NewDecoder(response.Body).Decode(&into)
}
