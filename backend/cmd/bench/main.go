// Command bench makes the benchmark's books, and times the server on them. docs/performance.md has the method.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Args[1:])
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string) error {
	switch {
	case len(args) == 2 && args[0] == "seed":
		return seed(ctx, folder(args[1]))
	case len(args) >= 2 && args[0] == "load":
		return load(ctx, folder(args[1]), args[2:])
	case len(args) == 1 && args[0] == "shares":
		return shares(ctx)
	}
	return errors.New("usage: bench shares, bench seed DIR, or bench load DIR [pushes] [writes] [sizes] [idle]")
}
