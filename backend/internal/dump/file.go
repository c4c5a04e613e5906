package dump

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"bahi/backend/internal/localdb"
	"bahi/migrations"
)

// File is a dump that has been read to its end, and that this build can serve.
type File struct {
	Path    string
	MadeAt  time.Time
	Version migrations.Version
	// schema is PostgreSQL's name for the folder that the tables are in, as a rule "public".
	schema string
	tools  tools
}

var (
	createdAt = regexp.MustCompile(`(?m)^; Archive created at (\S+ \S+)`)
	rowsOf    = regexp.MustCompile(`(?m)^\d+; \d+ \d+ TABLE DATA (\S+) (\S+) `)
	// bahiTables are tables that every release has.
	bahiTables = []string{"shops", "journal", "entries", "users", "goose_db_version"}
)

// Open checks all of a dump, and touches no database.
func Open(ctx context.Context, path, binDir string) (*File, error) {
	if err := checkStart(path); err != nil {
		return nil, err
	}
	folder, err := localdb.FindDumpTools(binDir, 0)
	if err != nil {
		return nil, err
	}
	f := &File{tools: tools(folder)}
	if f.Path, err = filepath.Abs(path); err != nil {
		return nil, err
	}
	switch err := f.read(ctx); {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil && strings.Contains(err.Error(), "unsupported version"):
		return nil, fmt.Errorf("%s was written by a newer PostgreSQL than the one in %s: install the newer one, or name it with --postgres-bin", path, folder)
	case err != nil:
		return nil, fmt.Errorf("%s is cut short or damaged (%w): copy it again, or use another dump", path, err)
	case f.Version.Tables == 0:
		return nil, fmt.Errorf("%s is not a dump of a whole Bahi database: use a file that bahi backup or the nightly dump wrote", path)
	}
	known, err := migrations.Known()
	if err == nil && known.Lacks(f.Version) {
		err = fmt.Errorf("%s has schema %s, but this bahi knows only up to %s: restore it with the newer bahi", path, f.Version, known)
	}
	return f, err
}

func checkStart(path string) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a file: name one dump", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return fmt.Errorf("cannot read %s (%w): check its name, and who may read it", path, errors.Unwrap(err))
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, 32))
	switch {
	case err != nil || strings.HasPrefix(string(start), "PGDMP"):
		return err
	case strings.Contains(string(start), "Bahi backup"):
		return fmt.Errorf("%s is one shop's backup, not a dump of the server: restore it in the app", path)
	}
	return fmt.Errorf("%s is not a dump: use a file that bahi backup or the nightly dump wrote", path)
}

// read leaves Version zero if the dump is not Bahi's.
func (f *File) read(ctx context.Context) error {
	contents, err := f.tools.command(ctx, "pg_restore", "--list", f.Path).output()
	if err != nil {
		return err
	}
	if found := createdAt.FindStringSubmatch(contents); found != nil {
		f.MadeAt, _ = time.Parse(time.DateTime, found[1])
	}
	tables := map[string][]string{}
	for _, found := range rowsOf.FindAllStringSubmatch(contents, -1) {
		schema := found[1]
		tables[schema] = append(tables[schema], found[2])
		if !slices.ContainsFunc(bahiTables, func(mark string) bool { return !slices.Contains(tables[schema], mark) }) {
			f.schema = schema
		}
	}
	if f.schema == "" {
		return nil
	}
	if err := f.tools.readThrough(ctx, f.Path); err != nil {
		return err
	}
	if f.Version.Tables, err = f.highest(ctx, "goose_db_version", "version_id"); err == nil {
		f.Version.Jobs, err = f.highest(ctx, "river_migration", "version")
	}
	return err
}

// readThrough unpacks every row, which checks the sum that each table's rows are stored with.
func (t tools) readThrough(ctx context.Context, path string) error {
	_, err := t.command(ctx, "pg_restore", "--file="+os.DevNull, "--", path).output()
	return err
}

var copiedRows = regexp.MustCompile(`(?ms)^COPY \S+ \((.*?)\) FROM stdin;\n(.*?)^\\\.$`)

// highest gives the largest number in a column of a small table, or 0.
func (f *File) highest(ctx context.Context, table, column string) (highest int64, _ error) {
	script, err := f.tools.command(ctx, "pg_restore", "--data-only", "--schema="+f.schema, "--table="+table, "--file=-", f.Path).output()
	found := copiedRows.FindStringSubmatch(script)
	if err != nil || found == nil {
		return 0, err
	}
	index := slices.Index(strings.Split(found[1], ", "), column)
	for row := range strings.Lines(found[2]) {
		if cells := strings.Split(strings.TrimSuffix(row, "\n"), "\t"); index >= 0 && index < len(cells) {
			number, _ := strconv.ParseInt(cells[index], 10, 64)
			highest = max(highest, number)
		}
	}
	return highest, nil
}
