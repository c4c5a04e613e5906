package localdb

import (
	"context"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

const pollEvery = 10 * time.Millisecond

// postmaster is one run of PostgreSQL's main process.
type postmaster struct {
	process *os.Process
	exited  chan struct{}
}

// shutDown asks for a fast shutdown, which ends open transactions and writes a checkpoint.
func (p *postmaster) shutDown() {
	_ = p.process.Signal(syscall.SIGINT)
	<-p.exited
}

// launch starts PostgreSQL and waits until it is ready, however long its crash recovery takes.
func (db *DB) launch(ctx context.Context) (*postmaster, error) {
	if err := clearLeftovers(ctx, db.cluster); err != nil {
		return nil, err
	}
	for deadline := time.Now().Add(30 * time.Second); ; {
		running, err := db.launchOnce(ctx)
		// The workers of a killed postmaster hold its shared memory until they notice.
		if err == nil || !strings.Contains(err.Error(), "still in use") || time.Now().After(deadline) {
			return running, BlameDisk(db.Dir, err)
		}
		if err := sleep(ctx, 100*time.Millisecond); err != nil {
			return nil, err
		}
	}
}

func (db *DB) launchOnce(ctx context.Context) (*postmaster, error) {
	log, err := os.OpenFile(filepath.Join(db.Dir, "postgres.log"), os.O_CREATE|os.O_APPEND|os.O_RDWR, 0o600)
	if err != nil {
		return nil, unwritable(err)
	}
	defer log.Close()
	LeaveToOwner(log.Name())
	logStart, err := log.Seek(0, io.SeekEnd)
	if err != nil {
		return nil, err
	}

	cmd := db.command(context.WithoutCancel(ctx), filepath.Join(db.BinDir, "postgres"), db.arguments(db.cluster,
		"listen_addresses=", "port="+port, `unix_socket_directories="`+db.socketDir+`"`, "logging_collector=off",
		// A failed statement quotes its values, and those are customers' details.
		"log_min_messages=log", "log_min_error_statement=panic", "log_error_verbosity=terse", "log_checkpoints=off",
	)...)
	cmd.Stdout, cmd.Stderr = log, log
	running, err := startTied(cmd)
	if err != nil {
		return nil, fmt.Errorf("cannot run PostgreSQL: %w", err)
	}
	for {
		if record := readPIDFile(db.cluster); record.pid == running.process.Pid && record.ready {
			return running, nil
		}
		select {
		case <-running.exited:
			output, _ := io.ReadAll(io.NewSectionReader(log, logStart, 1<<16))
			return nil, db.didNotStart(Complaint(string(output), "it gave no reason"), log.Name())
		case <-ctx.Done():
			running.shutDown()
			return nil, ctx.Err()
		case <-time.After(pollEvery):
		}
	}
}

func (db *DB) didNotStart(reason, log string) error {
	advice := "see " + log + ", and if the data is damaged, bring back a dump with bahi restore"
	if slices.ContainsFunc([]string{"ermission", "ownership", "Read-only"}, func(sign string) bool { return strings.Contains(reason, sign) }) {
		advice = "make " + db.cluster + " writable by its owner alone (chmod 700), and run bahi as that user"
	}
	return fmt.Errorf("PostgreSQL did not start (%s): %s", reason, advice)
}

// startTied starts cmd so that it stops when this process ends, even by kill -9: a shell waits on a pipe
// that only we hold. Linux's parent-death signal would do the same, but macOS has none.
func startTied(cmd *exec.Cmd) (*postmaster, error) {
	watcher := exec.Command("/bin/sh", "-c", `read -r pid || exit; read -r _; kill -INT "$pid"`)
	watcher.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	lifeline, err := watcher.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := watcher.Start(); err != nil {
		return nil, err
	}
	dismissWatcher := func() {
		_ = watcher.Process.Kill()
		_ = watcher.Wait()
	}
	if err := cmd.Start(); err != nil {
		dismissWatcher()
		return nil, err
	}
	_, _ = fmt.Fprintln(lifeline, cmd.Process.Pid)
	running := &postmaster{process: cmd.Process, exited: make(chan struct{})}
	go func() {
		_ = cmd.Wait()
		dismissWatcher()
		close(running.exited)
	}()
	return running, nil
}

const pidFileName = "postmaster.pid"

// pidFile is what a postmaster writes about itself. It is zero while there is no complete file.
type pidFile struct {
	pid       int
	cluster   string
	port      string
	socketDir string
	ready     bool
}

func readPIDFile(cluster string) pidFile {
	text, _ := os.ReadFile(filepath.Join(cluster, pidFileName))
	lines := strings.Split(string(text), "\n")
	if len(lines) < 8 {
		return pidFile{}
	}
	pid, _ := strconv.Atoi(lines[0])
	return pidFile{pid: pid, cluster: lines[1], port: lines[3], socketDir: lines[4], ready: strings.TrimSpace(lines[7]) == "ready"}
}

func (f pidFile) namesAProcess() bool { return f.pid > 1 && syscall.Kill(f.pid, 0) == nil }

// serves reports whether the postmaster lives and has this cluster open. The pid alone shows neither:
// pids are reused after a reboot, and a copied folder carries the original's file.
func (f pidFile) serves(cluster string) bool {
	named, namedErr := os.Stat(f.cluster)
	ours, oursErr := os.Stat(cluster)
	if !f.namesAProcess() || namedErr != nil || oursErr != nil || !os.SameFile(named, ours) {
		return false
	}
	conn, err := net.DialTimeout("unix", filepath.Join(f.socketDir, ".s.PGSQL."+f.port), time.Second)
	if err != nil {
		return false
	}
	_ = conn.Close()
	return true
}

// clearLeftovers ends a postmaster that outlived a killed bahi, and removes a dead one's lock files.
// That cannot let two run at once, since PostgreSQL also guards the cluster by its shared memory.
func clearLeftovers(ctx context.Context, cluster string) error {
	if record := readPIDFile(cluster); record.serves(cluster) {
		_ = syscall.Kill(record.pid, syscall.SIGINT)
		for record.serves(cluster) {
			if err := sleep(ctx, pollEvery); err != nil {
				return err
			}
		}
	}
	// It closes its socket a moment before it removes its files, and must not remove its successor's.
	for patience := 100; patience > 0 && readPIDFile(cluster).namesAProcess(); patience-- {
		time.Sleep(pollEvery)
	}
	_ = os.Remove(filepath.Join(cluster, pidFileName))
	_ = os.Remove(filepath.Join(cluster, socketName+".lock"))
	return nil
}
