package localdb

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestAReplacementThatFailsOrIsKilledLeavesOneWholeDatabase(t *testing.T) {
	t.Parallel()
	dir := made(t)
	db := start(t, dir)
	want(t, db.URL(), write, "")
	db.Stop()

	cut := errors.New("cut short")
	_, err := Replace(t.Context(), options(dir), Replacement{Fill: func(url string) error {
		want(t, url, `SELECT to_regclass('notes')`, "")
		return cut
	}})
	if left, _ := filepath.Glob(filepath.Join(dir, "postgres-*")); !errors.Is(err, cut) || len(left) > 0 {
		t.Errorf("got %v, and left %v", err, left)
	}

	// As a kill leaves it: between the two renames, and then before the first.
	for _, oldIsThere := range []bool{false, true} {
		must(t, os.Rename(clusterIn(dir), filepath.Join(dir, successorName)))
		if oldIsThere {
			must(t, os.Mkdir(clusterIn(dir), 0o700))
		}
		if !Exists(dir) {
			t.Error("the directory passes for empty")
		}
		db = start(t, dir)
		want(t, db.URL(), read, "ਬਹੀ")
		db.Stop()
		if kept, _ := filepath.Glob(filepath.Join(dir, "postgres-until-*")); len(kept) == 1 != oldIsThere {
			t.Errorf("kept %v", kept)
		}
	}
}
