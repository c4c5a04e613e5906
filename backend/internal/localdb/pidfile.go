package localdb

import (
	"context"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"
)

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
