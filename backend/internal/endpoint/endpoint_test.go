package endpoint

import (
	"net"
	"os"
	"strings"
	"syscall"
	"testing"
)

// The tests may run as root, whom no port is refused.
func TestARefusedPortSaysWhatToDo(t *testing.T) {
	t.Parallel()
	for cause, advice := range map[syscall.Errno]string{syscall.EACCES: "a port above 1023", syscall.EADDRNOTAVAIL: "0.0.0.0"} {
		err := listenAdvice("--addr", ":443", &net.OpError{Op: "listen", Err: os.NewSyscallError("bind", cause)})
		if !strings.Contains(err.Error(), advice) {
			t.Errorf("got %v", err)
		}
	}
}
