package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
)

// flags is a command's flags, each of which can also be set in the environment.
type flags struct {
	*flag.FlagSet
	operands []string
}

func newFlags(command string, operands ...string) flags {
	set := flag.NewFlagSet("bahi "+command, flag.ContinueOnError)
	set.SetOutput(io.Discard)
	return flags{set, operands}
}

func variableFor(flagName string) string {
	if flagName == "database-url" {
		return "DATABASE_URL"
	}
	return "BAHI_" + strings.ToUpper(strings.ReplaceAll(flagName, "-", "_"))
}

// parse gives the operands. Flags may come before or after them, and win over the environment.
func (f flags) parse(args []string, out io.Writer) (operands []string, err error) {
	f.VisitAll(func(each *flag.Flag) {
		if value := os.Getenv(variableFor(each.Name)); value != "" {
			if bad := each.Value.Set(value); bad != nil {
				err = fmt.Errorf("%s cannot be %q (%w)", variableFor(each.Name), value, bad)
			}
		}
	})
	for err == nil {
		if err = f.Parse(args); f.NArg() == 0 {
			break
		}
		operands, args = append(operands, f.Arg(0)), f.Args()[1:]
	}
	if err == nil && f.Name() != "bahi serve" && os.Geteuid() == 0 {
		err = f.followService(serviceSettings)
	}
	switch {
	case errors.Is(err, flag.ErrHelp):
		_, _ = io.WriteString(out, f.help())
		return nil, err
	case err != nil:
		return nil, fmt.Errorf("%s: see %s --help", plainly(err), f.Name())
	case len(operands) < f.required() || len(operands) > len(f.operands):
		return nil, fmt.Errorf("usage: %s: see %s --help", f.synopsis(), f.Name())
	}
	return operands, nil
}

// required counts the operands that are not in brackets.
func (f flags) required() (count int) {
	for _, operand := range f.operands {
		if !strings.HasPrefix(operand, "[") {
			count++
		}
	}
	return count
}

func (f flags) synopsis() string {
	return strings.Join(append([]string{f.Name(), "[flags]"}, f.operands...), " ")
}

// rewordings put the flag package's complaints in the help's terms, which spell a flag with two dashes.
var rewordings = []struct {
	pattern *regexp.Regexp
	plain   string
}{
	{regexp.MustCompile(`^flag provided but not defined: -`), "there is no flag --"},
	{regexp.MustCompile(`^flag needs an argument: -(.*)`), "--$1 needs a value"},
	{regexp.MustCompile(`^invalid (?:boolean )?value (".*") for (?:flag )?-([a-z-]+): (.*)`), "--$2 cannot be $1 ($3)"},
}

func plainly(err error) string {
	text := err.Error()
	for _, each := range rewordings {
		text = each.pattern.ReplaceAllString(text, each.plain)
	}
	return strings.Replace(text, " (parse error)", "", 1)
}
