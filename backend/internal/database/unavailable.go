package database

import (
	"context"
	"errors"
	"io"
	"net"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
)

// SQLSTATE prefixes: no connection, out of disk or memory, shutting down, and a standby after a failover.
var awayStates = []string{"08", "53", "57P", "25006"}

// IsUnavailable reports whether err came of the database being down, cut off or too slow, so that trying later may work.
func IsUnavailable(err error) bool {
	if _, failed := errors.AsType[*pgconn.ConnectError](err); failed {
		return true
	}
	if refusal, answered := errors.AsType[*pgconn.PgError](err); answered {
		return slices.ContainsFunc(awayStates, func(state string) bool { return strings.HasPrefix(refusal.Code, state) })
	}
	_, broken := errors.AsType[*net.OpError](err)
	return broken || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) ||
		errors.Is(err, pgconn.ErrConnClosed) || errors.Is(err, context.DeadlineExceeded)
}
