package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// serviceSettingsPath is the EnvironmentFile of docs/bahi.service, which only root can read, or "" for another user.
func serviceSettingsPath() string {
	if os.Geteuid() != 0 {
		return ""
	}
	return "/etc/bahi.env"
}

var serviceFlags = []string{"data-dir", "database-url", "direct-database-url", "postgres-bin", "dump-dir"}

// serviceResolver points a command that was told of no database at the one that the service uses. Otherwise it could
// dump or restore a private database that the service has left behind.
func serviceResolver(path string) kong.ResolverFunc {
	return func(parsed *kong.Context, at *kong.Path, flag *kong.Flag) (any, error) {
		if !slices.Contains(serviceFlags, flag.Name) || at.Command.Name == "serve" || at.Command.Name == "demo" || os.Getenv(flag.Envs[0]) != "" {
			return nil, nil
		}
		for _, other := range at.Flags {
			isGiven := os.Getenv(other.Envs[0]) != "" || slices.ContainsFunc(parsed.Path, func(p *kong.Path) bool { return p.Flag == other })
			if isGiven && (other.Name == "data-dir" || other.Name == "database-url") {
				return nil, nil
			}
		}
		settings, err := readEnvironmentFile(path)
		if value := settings[flag.Envs[0]]; value != "" {
			return value, nil
		}
		return nil, err
	}
}

func readEnvironmentFile(path string) (map[string]string, error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the service's settings (%w)", err)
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
	return settings, nil
}
