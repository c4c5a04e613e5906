package localdb

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
)

const oldestMajor = 15

// installFolders are where packages put PostgreSQL without adding it to PATH.
var installFolders = []string{
	"/usr/lib/postgresql/*/bin",
	"/usr/lib/postgresql*/bin",
	"/usr/libexec/postgresql*",
	"/usr/pgsql-*/bin",
	"/usr/local/pgsql/bin",
	"/opt/homebrew/opt/postgresql*/bin",
	"/usr/local/opt/postgresql*/bin",
	"/Applications/Postgres.app/Contents/Versions/*/bin",
	// Where make puts conda-forge's build, for root and for anyone else.
	"/opt/bahi-postgres/bin",
	"$HOME/.local/share/bahi-postgres/bin",
}

var majorInVersion = regexp.MustCompile(`\(PostgreSQL\) (\d+)`)

// FindPrograms gives the folder of the PostgreSQL that can open data of the wanted major version.
// With no data yet (wanted is 0) it takes the newest.
func FindPrograms(setting string, wanted int) (string, error) {
	best, bestMajor := "", oldestMajor-1
	for _, folder := range candidateFolders(setting) {
		major := programsVersion(folder)
		if wanted != 0 && major == wanted {
			return filepath.Abs(folder)
		}
		if major > bestMajor {
			best, bestMajor = folder, major
		}
	}
	switch {
	case wanted != 0:
		return "", fmt.Errorf("the data was written by PostgreSQL %d, which was not found: install that version, or name its bin folder with --postgres-bin", wanted)
	case best != "":
		return filepath.Abs(best)
	case setting != "":
		return "", fmt.Errorf("%s holds no PostgreSQL %d or later: --postgres-bin is the folder with initdb and postgres", setting, oldestMajor)
	}
	return "", errors.New("PostgreSQL 15 or later was not found: install it (apt install postgresql, or brew install postgresql@17), or pass --postgres-bin or --database-url")
}

func candidateFolders(setting string) []string {
	if setting != "" {
		return []string{setting}
	}
	var folders []string
	if onPath, err := exec.LookPath("postgres"); err == nil {
		if target, err := filepath.EvalSymlinks(onPath); err == nil {
			folders = append(folders, filepath.Dir(target))
		}
	}
	for _, pattern := range installFolders {
		matches, _ := filepath.Glob(os.ExpandEnv(pattern))
		folders = append(folders, matches...)
	}
	return folders
}

// programsVersion is 0 for a folder with no server in it.
func programsVersion(folder string) int {
	if _, err := os.Stat(filepath.Join(folder, "initdb")); err != nil {
		return 0
	}
	output, _ := exec.Command(filepath.Join(folder, "postgres"), "--version").Output()
	match := majorInVersion.FindSubmatch(output)
	if match == nil {
		return 0
	}
	major, _ := strconv.Atoi(string(match[1]))
	return major
}
