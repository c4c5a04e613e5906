// Package dump copies the whole database to a file and back, with PostgreSQL's own pg_dump and pg_restore.
package dump

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"bahi/backend/internal/localdb"
)

// tools is the folder of pg_dump, pg_restore and psql.
type tools string

// process is one run of one of them.
type process struct {
	*exec.Cmd
	ctx        context.Context
	complaints bytes.Buffer
}

func (t tools) command(ctx context.Context, program string, args ...string) *process {
	run := &process{Cmd: exec.CommandContext(ctx, filepath.Join(string(t), program), args...), ctx: ctx}
	// Their messages and times are read here. PGHOSTADDR would lead them to another server than the one that Bahi reached.
	run.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "PGHOSTADDR=") })
	run.Env = append(run.Env, "LC_ALL=C", "TZ=UTC")
	run.Stderr = &run.complaints
	// With no terminal they can ask nothing, and Ctrl-C reaches bahi alone.
	run.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return run
}

// explain gives the line in which the program said why it failed.
func (p *process) explain(err error) error {
	if err == nil {
		return nil
	}
	if p.ctx.Err() != nil {
		return p.ctx.Err()
	}
	if reason := localdb.Complaint(p.complaints.String(), ""); reason != "" {
		return errors.New(reason)
	}
	return fmt.Errorf("%s: %w", filepath.Base(p.Path), err)
}

func (p *process) output() (string, error) {
	text, err := p.Output()
	return string(text), p.explain(err)
}
