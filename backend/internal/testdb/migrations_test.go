package testdb_test

import (
	"maps"
	"os"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"golang.org/x/sync/errgroup"

	"bahi/backend/internal/testdb"
	"bahi/migrations"
)

func TestMain(m *testing.M) { testdb.Main(m) }

func TestServersThatStartTogetherMigrateOnce(t *testing.T) {
	t.Parallel()
	pool := testdb.Empty(t)
	var servers errgroup.Group
	for range 4 {
		servers.Go(func() error { return migrations.Up(t.Context(), pool) })
	}
	if err := servers.Wait(); err != nil {
		t.Fatal(err)
	}
	var runs, versions int
	err := pool.QueryRow(t.Context(), `SELECT count(*), count(DISTINCT version_id) FROM goose_db_version WHERE version_id > 0`).Scan(&runs, &versions)
	if err != nil || runs == 0 || runs != versions {
		t.Fatalf("%d runs of %d migrations: %v", runs, versions, err)
	}
}

func TestASchemaFromANewerBuildIsRefused(t *testing.T) {
	t.Parallel()
	for _, newer := range []string{
		`INSERT INTO goose_db_version (version_id, is_applied) VALUES (99999, true)`,
		`INSERT INTO river_migration (line, version) VALUES ('main', 99999)`,
	} {
		pool := testdb.Direct(t)
		if _, err := pool.Exec(t.Context(), newer); err != nil {
			t.Fatal(err)
		}
		if err := migrations.Up(t.Context(), pool); err == nil || !strings.Contains(err.Error(), "newer bahi") {
			t.Errorf("%s: got %v", newer, err)
		}
	}
}

func TestTheReminderTemplatesOfSchema5AreKept(t *testing.T) {
	t.Parallel()
	pool := testdb.Empty(t)
	db := stdlib.OpenDBFromPool(pool)
	defer db.Close()
	released, err := goose.NewProvider(goose.DialectPostgres, db, os.DirFS("../../../migrations"))
	if err == nil {
		_, err = released.UpTo(t.Context(), 5)
	}
	if err == nil {
		_, err = pool.Exec(t.Context(), `
			WITH shop AS (INSERT INTO shops VALUES (gen_random_uuid()) RETURNING shop_id)
			INSERT INTO profiles SELECT shop_id, 1, 'Owner', '', '', '', '', false, '', '', '', '', '', '', '', true, '', 'hi',
				'"{amount}" due', '{amount} बाकी', '', now(), 'Owner' FROM shop`)
	}
	if err == nil {
		err = migrations.Up(t.Context(), pool)
	}
	var got map[string]string
	if err == nil {
		err = pool.QueryRow(t.Context(), `SELECT reminder_templates FROM profiles`).Scan(&got)
	}
	want := map[string]string{"reminderTemplateEn": `"{amount}" due`, "reminderTemplateHi": "{amount} बाकी", "reminderTemplatePa": ""}
	if err != nil || !maps.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}
