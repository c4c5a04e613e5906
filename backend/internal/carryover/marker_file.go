package carryover

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/djherbis/times"
)

// A marker is the name and birth time of an empty file in the data directory, which each start and stop replaces.
// An older database names a file that is gone, or that the copying made anew. A chown or a rename keeps both.
const markerPrefix = "served-"

func readMarker(dir, name string) (string, error) {
	file, err := times.Stat(filepath.Join(dir, name))
	if err != nil {
		return "", err
	}
	born := file.ChangeTime() // the nearest thing, on a file system that keeps no birth time
	if file.HasBirthTime() {
		born = file.BirthTime()
	}
	return fmt.Sprint(name, " ", born.UnixNano()), nil
}

func markerName(marker string) string {
	name, _, _ := strings.Cut(marker, " ")
	return filepath.Base(name)
}

func isCopied(dir, marker string) (bool, error) {
	found, err := readMarker(dir, markerName(marker))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return false, err
	}
	return found != marker, nil
}

// newMarker is on the disk before the database names it, so that a power cut is never taken for a copy.
func newMarker(dir string) (string, error) {
	folder, err := os.Open(dir)
	if err != nil {
		return "", err
	}
	defer folder.Close()
	name := markerPrefix + rand.Text()[:8]
	file, err := os.OpenFile(filepath.Join(dir, name), os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil {
		return "", err
	}
	if err := errors.Join(file.Sync(), file.Close(), folder.Sync()); err != nil {
		return "", err
	}
	return readMarker(dir, name)
}

func removeOtherMarkers(dir, marker string) {
	files, _ := os.ReadDir(dir)
	for _, file := range files {
		if strings.HasPrefix(file.Name(), markerPrefix) && file.Name() != markerName(marker) {
			_ = os.Remove(filepath.Join(dir, file.Name()))
		}
	}
}
