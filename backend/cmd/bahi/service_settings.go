package main

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"strings"
)

// serviceSettings is the EnvironmentFile of docs/bahi.service.
const serviceSettings = "/etc/bahi.env"

// followService points a command that was told of no database at the one that the service uses. Otherwise it could
// dump or restore a private database that the service has left behind.
func (f flags) followService(path string) error {
	given := map[string]bool{}
	f.Visit(func(each *flag.Flag) { given[each.Name] = true })
	isSet := func(name string) bool { return given[name] || os.Getenv(variableFor(name)) != "" }
	if f.Lookup("data-dir") == nil || isSet("data-dir") || isSet("database-url") {
		return nil
	}
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("cannot read the service's settings (%w)", err)
	}
	settings := map[string]string{}
	for line := range strings.Lines(string(text)) {
		variable, value, _ := strings.Cut(line, "=")
		value = strings.TrimSpace(value)
		if last := len(value) - 1; last > 0 && value[0] == value[last] && strings.Contains(`"'`, value[:1]) {
			value = value[1:last]
		}
		settings[strings.TrimSpace(variable)] = value
	}
	for _, name := range []string{"data-dir", "database-url", "direct-database-url", "postgres-bin", "dump-dir"} {
		if value := settings[variableFor(name)]; value != "" && f.Lookup(name) != nil && !isSet(name) {
			if err := f.Set(name, value); err != nil {
				return err
			}
		}
	}
	return nil
}
