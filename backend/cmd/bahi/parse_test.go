package main

import (
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var commandNames = []string{"serve", "demo", "add-account", "reset-password", "backup", "restore", "check", "version"}

func printed(t *testing.T, args ...string) string {
	t.Helper()
	var out strings.Builder
	must(t, run(t.Context(), args, &out))
	return out.String()
}

func parsed[C command](t *testing.T, args ...string) C {
	t.Helper()
	chosen, err := parse(args, io.Discard, "")
	must(t, err)
	return chosen.(C)
}

func TestTheHelpCoversEveryCommandFitsATerminalAndHasExamplesThatParse(t *testing.T) {
	t.Parallel()
	overview := printed(t)
	for _, name := range commandNames {
		help := printed(t, name, "--help")
		if !strings.Contains(overview, "\n  "+name+" ") || !strings.HasPrefix(help, "Usage: bahi "+name) || help != printed(t, "help", name) {
			t.Errorf("%s: got\n%s", name, help)
		}
		for line := range strings.SplitSeq(overview+help, "\n") {
			if len(line) > helpWidth {
				t.Errorf("%s: too wide: %s", name, line)
			}
			if example, found := strings.CutPrefix(line, "    bahi "); found {
				parsed[command](t, regexp.MustCompile(`".*"|[^ ]+`).FindAllString(example, -1)...)
			}
		}
	}
}

func TestTheHelpAndTheManualNameTheSameFlagsAndEachHasItsVariable(t *testing.T) {
	t.Parallel()
	manual, err := os.ReadFile("../../../docs/operating.md")
	must(t, err)
	flagsIn := func(text string) []string {
		return slices.Compact(slices.Sorted(slices.Values(regexp.MustCompile(`--[a-z][a-z-]+`).FindAllString(text, -1))))
	}
	help := printed(t, "serve", "--help") + printed(t, "restore", "--help")
	firstColumns := strings.Join(regexp.MustCompile("(?m)^[|] `--[^|]*").FindAllString(string(manual), -1), " ")
	documented := flagsIn(firstColumns + " --help")
	if !slices.Equal(flagsIn(help), documented) {
		t.Errorf("the help has %v, and the manual %v", flagsIn(help), documented)
	}
	for _, flag := range documented {
		variable := "[$BAHI_" + strings.ToUpper(strings.ReplaceAll(flag[2:], "-", "_")) + "]"
		if flag != "--help" && !strings.Contains(help, strings.Replace(variable, "BAHI_DATABASE", "DATABASE", 1)) {
			t.Errorf("%s has no variable", flag)
		}
	}
}

func TestAFlagWinsOverItsVariableAndAnEmptyVariableIsUnset(t *testing.T) {
	for name, value := range map[string]string{
		"BAHI_ADDR": "from:1", "BAHI_ENFORCE_PLANS": "true", "DATABASE_URL": "postgres:///books", "BAHI_DATA_DIR": "", "BAHI_NO_DUMPS": "", "BAHI_DAILY_SMS": "",
	} {
		t.Setenv(name, value)
	}
	s := parsed[*serveCommand](t, "serve", "--addr", "flag:2")
	if s.Addr != "flag:2" || !s.EnforcePlans || s.DatabaseURL != "postgres:///books" || s.DataDir != defaultDataDir() || s.DailySMS != 1000 {
		t.Errorf("got %+v", s)
	}
}

func TestAValueIsTakenByteForByte(t *testing.T) {
	t.Parallel()
	s := parsed[*serveCommand](t, "serve", "--data-dir", "~/caf\xe9", "--sms-password", "-a,${b}")
	if s.DataDir != "~/caf\xe9" || s.SMSPassword != "-a,${b}" {
		t.Errorf("got %+v", s)
	}
}

func TestTheHelpShowsNoSecret(t *testing.T) {
	for _, name := range []string{"DATABASE_URL", "BAHI_DIRECT_DATABASE_URL", "BAHI_SMTP_URL", "BAHI_SMS_PASSWORD"} {
		t.Setenv(name, "hunter2")
	}
	if help := printed(t, "serve", "--sms-user", "hunter2", "--help"); strings.Contains(help, "hunter2") {
		t.Errorf("got %s", help)
	}
}

func TestTheVersionIsACommandAndAFlag(t *testing.T) {
	t.Parallel()
	if got := printed(t, "version"); !strings.HasPrefix(got, "bahi "+version+" (") || got != printed(t, "--version") {
		t.Errorf("got %q", got)
	}
}
