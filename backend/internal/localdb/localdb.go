// Package localdb runs a private PostgreSQL inside the data directory, reachable only by a Unix socket.
package localdb

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
)

// ErrInUse means that another process runs the database in this data directory.
var ErrInUse = errors.New("in use by another bahi")

const (
	role     = "bahi"
	database = "bahi"
	// port only names the socket file; nothing listens on the network.
	port       = "5432"
	socketName = ".s.PGSQL." + port
	// maxSocketPath is macOS's limit, a little under Linux's.
	maxSocketPath = 103
)

// Options says where the database lives and how it runs.
type Options struct {
	Dir      string   // the data directory, made if missing
	BinDir   string   // PostgreSQL's programs; searched for when empty
	Settings []string // further PostgreSQL settings, as name=value
	Log      *slog.Logger
}

// DB is a running database. It is started again whenever it dies, until Stop.
type DB struct {
	Options
	cluster   string
	socketDir string
	owner     *syscall.Credential // nil unless we are root, as whom PostgreSQL will not run
	lock      *os.File
	stop      context.CancelFunc
	stopped   chan struct{}
}

// Start creates the database if there is none, and returns once it takes connections.
func Start(ctx context.Context, options Options) (*DB, error) {
	db, err := claim(options)
	if err != nil {
		return nil, err
	}
	running, err := db.open(ctx)
	if err != nil {
		db.release()
		return nil, err
	}
	ctx, db.stop = context.WithCancel(context.WithoutCancel(ctx))
	go db.supervise(ctx, running)
	go db.watchDisk(ctx)
	return db, nil
}

// claim locks the data directory, and completes or clears what a killed process left in it.
func claim(options Options) (*DB, error) {
	dir, err := filepath.Abs(options.Dir)
	if err != nil {
		return nil, err
	}
	options.Dir = dir
	if options.Log == nil {
		options.Log = slog.New(slog.DiscardHandler)
	}
	db := &DB{Options: options, cluster: clusterIn(dir), stopped: make(chan struct{})}
	if db.lock, err = lockDir(dir); err != nil {
		return nil, err
	}
	removeDrafts(dir)
	if _, err := finishReplacing(dir); err != nil {
		db.release()
		return nil, err
	}
	return db, nil
}

// URL is the address to connect to. It stays the same across restarts.
func (db *DB) URL() string { return socketURL(db.socketDir) }

// Stop shuts the database down cleanly and frees the data directory.
func (db *DB) Stop() {
	db.stop()
	<-db.stopped
	db.release()
}

// Exists reports whether dir has a database, be it damaged or another user's.
func Exists(dir string) bool {
	return slices.ContainsFunc([]string{clusterIn(dir), filepath.Join(dir, successorName)}, func(cluster string) bool {
		_, err := os.Lstat(cluster)
		return err == nil || errors.Is(err, fs.ErrPermission)
	})
}

// CreatedAt is when the database was made or restored.
func (db *DB) CreatedAt() time.Time {
	info, err := os.Stat(filepath.Join(db.cluster, "PG_VERSION"))
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}

// RunningURL is the address of the database that another process runs in dir, or "" if none does.
func RunningURL(dir string) string {
	cluster := clusterIn(dir)
	if record := readPIDFile(cluster); record.serves(cluster) {
		return socketURL(record.socketDir)
	}
	return ""
}

func (db *DB) open(ctx context.Context) (_ *postmaster, err error) {
	major, err := clusterVersion(db.cluster)
	if err != nil {
		return nil, err
	}
	if db.BinDir, err = FindPrograms(db.BinDir, major); err != nil {
		return nil, err
	}
	if err := db.chooseOwner(); err != nil {
		return nil, err
	}
	if major == 0 {
		if err := db.create(ctx); err != nil {
			return nil, BlameDisk(db.Dir, err)
		}
	}
	if err := db.placeSocket(); err != nil {
		return nil, err
	}
	return db.launch(ctx)
}

func (db *DB) supervise(ctx context.Context, running *postmaster) {
	defer close(db.stopped)
	for {
		select {
		case <-ctx.Done():
			running.shutDown()
			return
		case <-running.exited:
		}
		db.Log.Error("PostgreSQL stopped; starting it again")
		for pause := time.Second; ; pause = min(2*pause, 15*time.Second) {
			var err error
			if running, err = db.launch(ctx); err == nil {
				break
			}
			db.Log.Error("PostgreSQL is still down", "error", err)
			if sleep(ctx, pause) != nil {
				return
			}
		}
	}
}

// placeSocket keeps the socket in the cluster's own private folder, unless that path cannot name a socket.
func (db *DB) placeSocket() (err error) {
	if len(filepath.Join(db.cluster, socketName)) <= maxSocketPath && !strings.ContainsAny(db.cluster, `,"`) {
		db.socketDir = db.cluster
		return nil
	}
	// Not os.TempDir, which may itself be long.
	if db.socketDir, err = os.MkdirTemp("/tmp", "bahi-socket-"); err != nil {
		return err
	}
	return db.handOver(db.socketDir)
}

func (db *DB) removeSocketDir() {
	if db.socketDir != "" && db.socketDir != db.cluster {
		_ = os.RemoveAll(db.socketDir)
	}
}

func (db *DB) release() {
	db.removeSocketDir()
	db.unlock()
}

// lockDir takes a lock that the system drops when this process ends, however it ends.
func lockDir(dir string) (*os.File, error) {
	err := os.MkdirAll(filepath.Dir(dir), 0o755)
	if err == nil {
		err = os.MkdirAll(dir, 0o700)
	}
	var lock *os.File
	if err == nil {
		lock, err = os.OpenFile(filepath.Join(dir, "lock"), os.O_CREATE|os.O_RDWR, 0o600)
	}
	if err != nil {
		return nil, BlameDisk(dir, unwritable(err))
	}
	LeaveToOwner(lock.Name())
	if err := syscall.Flock(int(lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err != nil {
		_ = lock.Close()
		if errors.Is(err, syscall.EWOULDBLOCK) {
			err = ErrInUse
		}
		return nil, fmt.Errorf("the data directory %s is %w: stop that one, or choose another --data-dir", dir, err)
	}
	return lock, nil
}

// unlock does not leave it to Close: a child that is being started shares the file, and so the lock, until its exec.
func (db *DB) unlock() {
	_ = syscall.Flock(int(db.lock.Fd()), syscall.LOCK_UN)
	_ = db.lock.Close()
}

func unwritable(err error) error {
	return fmt.Errorf("cannot write in the data directory (%w): run bahi as its owner, or choose another --data-dir", err)
}

func clusterIn(dir string) string { return filepath.Join(dir, "postgres") }

func socketURL(socketDir string) string {
	host := strings.ReplaceAll(url.QueryEscape(socketDir), "+", "%20")
	return fmt.Sprintf("postgres:///%s?host=%s&port=%s&user=%s&sslmode=disable", database, host, port, role)
}

func sleep(ctx context.Context, pause time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(pause):
		return nil
	}
}
