// Command bench makes the benchmark's books, and times the server on them. docs/performance.md has the method.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"
)

var commands struct {
	Seed struct {
		Dir workDir `arg:""`
	} `cmd:"" help:"Make the books in a folder"`
	Load struct {
		Dir   workDir  `arg:""`
		Parts []string `arg:"" optional:"" enum:"sizes,idle,writes,pushes" help:"Any of ${enum}. All of them if left out"`
	} `cmd:"" help:"Time the server on those books"`
	Shares struct {
		Words string `arg:"" optional:"" help:"Run only the loads whose names have these words"`
	} `cmd:"" help:"Watch a quiet shop beside heavy loads"`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	parsed := kong.Parse(&commands)
	var err error
	switch parsed.Selected().Name {
	case "seed":
		err = seed(ctx, commands.Seed.Dir)
	case "load":
		err = load(ctx, commands.Load.Dir, commands.Load.Parts)
	case "shares":
		err = shares(ctx, commands.Shares.Words)
	}
	stop()
	parsed.FatalIfErrorf(err)
}
