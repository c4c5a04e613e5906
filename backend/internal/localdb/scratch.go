package localdb

import (
	"os"
	"os/exec"
	"syscall"
)

// ScratchDir makes a data directory that lasts until remove is called or this process ends, however it ends.
func ScratchDir() (dir string, remove func(), err error) {
	// Not os.TempDir, which may be closed to the user that PostgreSQL runs as.
	if dir, err = os.MkdirTemp("/tmp", "bahi-scratch-"); err != nil {
		return "", nil, err
	}
	const sweep = `read -r _; for _ in 1 2 3 4 5; do [ -e "$1/postgres/postmaster.pid" ] && sleep 1; done; rm -rf "$1"`
	sweeper := exec.Command("/bin/sh", "-c", sweep, "sh", dir)
	sweeper.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	lifeline, err := sweeper.StdinPipe()
	if err != nil {
		return "", nil, err
	}
	return dir, func() {
		_ = lifeline.Close()
		_ = sweeper.Wait()
	}, sweeper.Start()
}
