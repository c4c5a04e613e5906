package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"syscall"
)

// server is the built binary on the seeded data, with the settings that it ships with.
type server struct {
	process *exec.Cmd
	addr    string
}

func startServer(ctx context.Context, dir workDir, flags ...string) (*server, error) {
	log, err := os.Create(dir.path("server.log"))
	if err != nil {
		return nil, err
	}
	defer log.Close()
	process := exec.CommandContext(ctx, "bin/bahi", append([]string{"serve", "--addr", "127.0.0.1:0", "--data-dir", dir.path("data")}, flags...)...)
	// A developer's own database and settings must never take the load.
	process.Env = slices.DeleteFunc(os.Environ(), func(setting string) bool {
		return strings.HasPrefix(setting, "DATABASE_URL=") || strings.HasPrefix(setting, "BAHI_") && !strings.HasPrefix(setting, "BAHI_POSTGRES_BIN=")
	})
	process.Stderr = log
	process.Cancel = func() error { return process.Process.Signal(syscall.SIGTERM) }
	printed, err := process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := process.Start(); err != nil {
		return nil, fmt.Errorf("%w: run make build first", err)
	}
	for lines := bufio.NewScanner(printed); lines.Scan(); {
		if port, found := strings.CutPrefix(lines.Text(), "Bahi is at http://localhost:"); found {
			go func() { _, _ = io.Copy(io.Discard, printed) }()
			return &server{process, "127.0.0.1:" + port}, nil
		}
	}
	return nil, errors.Join(process.Wait(), fmt.Errorf("the server did not start: see %s", log.Name()))
}

func (s *server) stop() {
	_ = s.process.Cancel()
	_ = s.process.Wait()
}

// residentBytes leaves out PostgreSQL.
func (s *server) residentBytes() (float64, error) {
	printed, err := exec.Command("ps", "-o", "rss=", "-p", strconv.Itoa(s.process.Process.Pid)).Output()
	if err != nil {
		return 0, err
	}
	kibibytes, err := strconv.ParseFloat(strings.TrimSpace(string(printed)), 64)
	return kibibytes * 1024, err
}

// takePeakBytes gives the most that the process has held since the last call. Only Linux tells it.
func (s *server) takePeakBytes() (float64, error) {
	about := fmt.Sprint("/proc/", s.process.Process.Pid)
	status, err := os.ReadFile(about + "/status")
	if err != nil {
		return 0, err
	}
	var kibibytes float64
	_, peak, _ := strings.Cut(string(status), "VmHWM:")
	if _, err := fmt.Sscan(peak, &kibibytes); err != nil {
		return 0, err
	}
	return kibibytes * 1024, os.WriteFile(about+"/clear_refs", []byte("5"), 0)
}
