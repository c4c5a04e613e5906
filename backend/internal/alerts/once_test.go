package alerts

import (
	"bytes"
	"context"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"bahi/backend/internal/alerts/fake"
	"bahi/backend/internal/book"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/testdb"
)

const doomedDatabase, doomedProvider = "DOOMED_DATABASE", "DOOMED_PROVIDER"

// sendUntilKilled is a second server, in a process of its own. It also ends with its parent's pipe.
func sendUntilKilled() {
	check := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	pool, err := pgxpool.New(context.Background(), os.Getenv(doomedDatabase))
	check(err)
	a, err := New(pool, book.New(pool, book.Options{}), optionsFor(os.Getenv(doomedProvider), func() time.Time { return clockAt(today, 13) }))
	check(err)
	_, err = a.Start(context.Background())
	check(err)
	_, _ = io.Copy(io.Discard, os.Stdin)
	os.Exit(1)
}

// runAgain does to every job what River does to one whose server has died.
func (s *shop) runAgain() {
	s.exec(`UPDATE river_job SET state = 'available', finalized_at = NULL, scheduled_at = now()`)
	s.runAt(s.now().Add(2 * time.Hour))
}

func TestAServerKilledInMidSendDoesNotSendAgain(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	s.stop()
	asha := s.customer(nil)
	s.sms.Reply(fake.Hang)
	s.do(entry(asha, ledger.Given, 500_00))

	doomed := exec.CommandContext(t.Context(), os.Args[0])
	doomed.Env = append(os.Environ(), doomedDatabase+"="+s.pool.Config().ConnString(), doomedProvider+"="+s.sms.URL)
	doomed.Stderr = os.Stderr
	_, err := doomed.StdinPipe()
	must(t, err)
	must(t, doomed.Start())
	s.sms.Await(1)
	s.wantLog(asha, "sending")
	s.do(entry(s.customer(ledger.Values{"smsAlerts": false}), ledger.Given, 5_00)) // the book does not wait for a provider
	must(t, doomed.Process.Kill())
	_ = doomed.Wait()

	s.serve(s.pool)
	s.runAgain()
	same(t, s.count(`river_job WHERE state = 'completed'`), 1)
	s.wantTexts(got500)
	s.wantLog(asha, "unknown interrupted")
}

func TestAJobThatRunsAgainSendsNothingMore(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	asha := s.customer(nil)
	s.sms.Reply(0, 400, 500, fake.Drop)
	for range 4 {
		s.do(entry(asha, ledger.Given, 5_00))
		s.run()
	}
	s.runAgain()
	s.wantLog(asha, "sent", "refused HTTP 400, 21211", "unknown HTTP 500, 20500", "unknown no_answer")
	same(t, len(s.sms.Received()), 4)
}

func (s *shop) postgresTool(name string, pool *pgxpool.Pool, input []byte, args ...string) []byte {
	var folder string
	must(s.t, pool.QueryRow(s.t.Context(), `SELECT setting FROM pg_config WHERE name = 'BINDIR'`).Scan(&folder))
	config := pool.Config().ConnConfig
	tool := exec.Command(filepath.Join(folder, name), append(args, "-h", config.Host, "-U", config.User, "-d", config.Database)...)
	tool.Stdin, tool.Stderr = bytes.NewReader(input), os.Stderr
	output, err := tool.Output()
	must(s.t, err)
	return output
}

func TestADatabaseRestoredFromADumpDoesNotSendWhatItsOriginalMayHave(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	asha, ravi, later := s.customer(nil), s.owing(nil), s.owing(ledger.Values{"reminderDate": "2026-04-04"})
	s.do(entry(asha, ledger.Given, 500_00))
	s.settle()
	dump := s.postgresTool("pg_dump", s.pool, nil, "--format=custom")
	s.run()
	afterDump := func() { s.edit(ravi, ledger.Values{"reminderDate": today}) }
	afterDump()
	s.run()
	s.wantTexts(got500, reminded500)

	s.restore(dump)
	afterDump() // a phone sends it again
	s.run()
	s.wantLog(asha, "unknown restored")
	s.wantLog(ravi, "unknown restored")
	s.wantTexts(got500, reminded500)

	s.do(entry(asha, ledger.Given, 5_00))
	s.run()
	s.runAt(clockAt("2026-04-04", 10))
	s.wantLog(asha, "unknown restored", "sent")
	s.wantLog(later, "sent")
}

// restore serves a new database that holds the dump.
func (s *shop) restore(dump []byte) {
	s.stop()
	restored := testdb.Empty(s.t)
	s.postgresTool("pg_restore", restored, dump)
	s.serve(restored)
}

func TestAPhonesFastClockDoesNotMakeARestoredAlertGoAgain(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	asha := s.customer(nil)
	s.do(entry(asha, ledger.Given, 500_00))
	s.exec(`UPDATE entries SET created_at = created_at + interval '1 day'`)
	s.settle()
	dump := s.postgresTool("pg_dump", s.pool, nil, "--format=custom")
	s.run()
	s.restore(dump)
	s.run()
	s.wantLog(asha, "unknown restored")
	s.wantTexts(got500)
}

func TestADumpFromBeforeThereWasAProviderDoesNotRepeatAReminder(t *testing.T) {
	t.Parallel()
	s := newShop(t, func(o *Options) { o.Senders = nil })
	ravi := s.owing(ledger.Values{"reminderDate": tomorrow})
	dump := s.postgresTool("pg_dump", s.pool, nil, "--format=custom")
	s.serve(s.pool)
	s.runAt(clockAt(tomorrow, 10))
	s.wantTexts(reminded500)
	s.restore(dump)
	s.run()
	s.wantLog(ravi, "unknown restored")
	s.wantTexts(reminded500)
}

func TestFilesPutBackInPlaceOrANewTimelineCountAsARestoreButARestartDoesNot(t *testing.T) {
	t.Parallel()
	for want, events := range map[string][]func(*shop){
		"sent": {func(*shop) {}},
		"unknown restored": {
			func(s *shop) { s.exec(`UPDATE alerts_home SET timeline = '00000000'`) },
			func(s *shop) { // as rsync -a leaves a file that it has replaced
				var file string
				must(t, s.pool.QueryRow(t.Context(), `SELECT current_setting('data_directory') || '/' || pg_relation_filepath('alerts')`).Scan(&file))
				s.exec(`CHECKPOINT`)
				time.Sleep(time.Second) // PostgreSQL gives a file's times in whole seconds
				must(t, os.Chtimes(file, time.Time{}, time.Now().Add(-time.Hour)))
			},
		},
	} {
		for _, happen := range events {
			s := newShop(t)
			s.stop()
			asha := s.customer(nil)
			s.do(entry(asha, ledger.Given, 5_00))
			happen(s)
			s.serve(s.pool)
			s.run()
			s.wantLog(asha, want)
		}
	}
}
