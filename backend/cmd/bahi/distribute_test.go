package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/uuid"
	"golang.org/x/sync/errgroup"

	"bahi/backend/internal/await"
	"bahi/backend/internal/database"
	"bahi/backend/internal/localdb"
	"bahi/backend/internal/testdb"
	"bahi/backend/internal/testdb/citus"
)

func wantOutput(t *testing.T, words string, args ...string) {
	t.Helper()
	var out strings.Builder
	if err := run(t.Context(), args, &out); err != nil || !strings.Contains(out.String(), words) {
		t.Fatalf("%s: got %q and %v, want %q", args[0], out.String(), err, words)
	}
}

func TestDistributingPlainPostgreSQLSaysWhatItLacks(t *testing.T) {
	t.Parallel()
	wantAdvice(t, "pass the --database-url of a Citus coordinator", "distribute")
	postgres, err := localdb.Start(t.Context(), localdb.Options{Dir: testdb.DataDir(t), BinDir: os.Getenv("BAHI_POSTGRES_BIN"), Settings: []string{"fsync=off"}})
	must(t, err)
	t.Cleanup(postgres.Stop)
	url := postgres.URL() + "&dbname=postgres"
	db := connectTo(t, url)
	lack := "install the extension"
	if db.count(t, "pg_available_extensions WHERE name = 'citus'") > 0 {
		lack = "shared_preload_libraries"
	}
	wantAdvice(t, lack, "distribute", "--database-url", url)
	if db.count(t, "pg_tables WHERE schemaname = 'public'") > 0 {
		t.Error("tables were made")
	}
}

func connectTo(t *testing.T, url string) sharedDatabase {
	pool, err := database.Connect(t.Context(), url)
	must(t, err)
	t.Cleanup(pool.Close)
	return sharedDatabase{pool, []string{"--database-url", url}}
}

func serveCluster(t *testing.T, cluster *citus.Cluster) *serverProcess {
	return &serverProcess{running: startBahi(t, "serve", "--no-dumps", "--database-url", cluster.Coordinator.URL())}
}

func TestBooksThatAreInUseAreDistributedWholeAndStaySo(t *testing.T) {
	t.Parallel()
	cluster := testdb.Cluster(t)
	url := cluster.Coordinator.URL()
	on := func(args ...string) []string { return append(args, "--database-url", url) }
	server := serveCluster(t, cluster)
	shop := openBusyShop(server, server, "owner")
	must(t, shop.tills[0].push(t.Context()))
	wantAdvice(t, "citus_add_node", on("distribute")...)
	must(t, cluster.AddWorker(t.Context()))
	must(t, cluster.AddWorker(t.Context()))
	wantAdvice(t, "give the coordinator's address", "distribute", "--database-url", cluster.Workers[0].URL())
	wantAdvice(t, "stop every bahi server", on("distribute")...)
	server.stop()
	must(t, cluster.Workers[1].Kill())
	wantAdvice(t, fmt.Sprint("cannot reach 127.0.0.1:", cluster.Workers[1].Port), on("distribute")...)
	must(t, cluster.Workers[1].Start(t.Context()))

	lastDump := filepath.Join(t.TempDir(), "last.dump")
	wantOutput(t, "Wrote", on("backup", lastDump)...)
	wantOutput(t, "Distributed", on("distribute")...)
	wantOutput(t, "distributed already", on("distribute")...)
	wantAdvice(t, "citus_create_restore_point", on("backup", t.TempDir())...)
	wantAdvice(t, "restore it into an empty one", on("restore", lastDump)...)

	// As a later migration would make it.
	must(t, cluster.Coordinator.Exec(t.Context(), `CREATE TABLE trials (shop_id uuid REFERENCES shops ON DELETE CASCADE, id uuid, PRIMARY KEY (shop_id, id))`))
	server, db := serveCluster(t, cluster), connectTo(t, url)
	const spread = `pg_dist_partition WHERE colocationid = (SELECT colocationid FROM pg_dist_partition WHERE logicalrelid = 'shops'::regclass)`
	const ofShops = `information_schema.columns WHERE table_schema = 'public' AND column_name = 'shop_id' AND ordinal_position = 1`
	if db.count(t, spread+` AND logicalrelid = 'trials'::regclass`) != 1 || db.count(t, spread) != db.count(t, ofShops) {
		t.Errorf("%d of %d tables are beside the shops", db.count(t, spread), db.count(t, ofShops))
	}
	if db.count(t, `pg_dist_partition WHERE pg_relation_size(logicalrelid) > 0`) > 0 {
		t.Error("the coordinator has kept rows")
	}
	wantAppendOnly(t, db, shop)
	shop.wantWhatWasAcknowledged(server, db)
	wantOutput(t, "Every balance matches", on("check")...)
}

func wantAppendOnly(t *testing.T, db sharedDatabase, shop *busyShop) {
	t.Helper()
	if _, err := db.Exec(t.Context(), `UPDATE journal SET actor = '' WHERE shop_id = $1`, shop.id); err == nil || !strings.Contains(err.Error(), "append-only") {
		t.Errorf("rewriting the journal gave %v", err)
	}
}

// patientTill counts what was answered, and sends again what was not.
type patientTill struct {
	*till
	saved, refused atomic.Int64
}

// work adds entries and pulls them.
func (l *patientTill) work(ctx context.Context, done *atomic.Bool) error {
	const entry = `{"id":%q,"type":"expense","amount":%d,"category":"General","customerId":%q}`
	for !done.Load() {
		id, paise := l.nextEntry()
		if err := l.repeat(ctx, "POST /api/ledger/add", fmt.Sprintf(entry, id, paise/100, l.shop.customerID)); err != nil {
			return err
		}
		pull := fmt.Sprintf(`{"protocol":1,"shopId":%q,"kinds":["entry"],"cursor":{"version":1,"kinds":["entry"]}}`, l.shop.id)
		if err := l.repeat(ctx, "POST /api/sync", pull); err != nil {
			return err
		}
		l.saved.Add(1)
	}
	return nil
}

func (l *patientTill) repeat(ctx context.Context, route, body string) error {
	for {
		status, err := (&running{url: l.servers[0], token: l.shop.token}).send(ctx, route, body, nil)
		if status/100 == 2 {
			return nil
		}
		if status != 503 {
			return fmt.Errorf("%s: got %d, %w", route, status, err)
		}
		l.refused.Add(1)
		time.Sleep(50 * time.Millisecond)
	}
}

func TestAddingAWorkerAndKillingAnotherUnderLoadLosesAndDoublesNothing(t *testing.T) {
	t.Parallel()
	cluster := testdb.Cluster(t)
	must(t, cluster.AddWorker(t.Context()))
	must(t, cluster.AddWorker(t.Context()))
	wantOutput(t, "Distributed", "distribute", "--database-url", cluster.Coordinator.URL())
	server, db := serveCluster(t, cluster), connectTo(t, cluster.Coordinator.URL())
	const placed = `pg_dist_shard_placement WHERE shardid = get_shard_id_for_distribution_column('shops', $1::uuid)`
	isOn := func(worker *citus.Node, shop *busyShop) bool {
		return db.count(t, placed+" AND nodeport = $2", shop.id, worker.Port) > 0
	}

	// A shop in every shard, so that some move and some are on each worker.
	shops, tills := map[int]*busyShop{}, []*patientTill{}
	for len(shops) < db.count(t, `pg_dist_shard WHERE logicalrelid = 'shops'::regclass`) {
		shop, shard := openBusyShop(server, server, uuid.NewString()), 0
		must(t, db.QueryRow(t.Context(), `SELECT shardid FROM `+placed, shop.id).Scan(&shard))
		shops[shard] = shop
	}
	ctx, cancel := context.WithTimeout(t.Context(), 8*time.Minute)
	defer cancel()
	load, ctx := errgroup.WithContext(ctx)
	var done atomic.Bool
	for _, shop := range shops {
		for _, each := range shop.tills {
			till := &patientTill{till: each}
			tills = append(tills, till)
			load.Go(func() error { return till.work(ctx, &done) })
		}
	}
	awaitProgress := func(what string, count func(*patientTill) *atomic.Int64, of []*patientTill) {
		for _, till := range of {
			before := count(till).Load()
			await.Until(t, what, func() bool { return ctx.Err() != nil || count(till).Load() >= before+3 })
		}
	}
	saved := func(till *patientTill) *atomic.Int64 { return &till.saved }
	awaitProgress("every till saves", saved, tills)

	must(t, cluster.AddWorker(t.Context()))
	must(t, cluster.Coordinator.Exec(t.Context(), `SELECT rebalance_table_shards(rebalance_strategy => 'by_shard_count')`))
	awaitProgress("every till saves after the move", saved, tills)

	doomed := cluster.Workers[0]
	var moved, cutOff, others []*patientTill
	for _, till := range tills {
		if isOn(cluster.Workers[2], till.shop) {
			moved = append(moved, till)
		}
		if till.refused.Store(0); isOn(doomed, till.shop) {
			cutOff = append(cutOff, till)
		} else {
			others = append(others, till)
		}
	}
	if len(moved) == 0 || len(cutOff) == 0 {
		t.Fatalf("%d tills moved, and %d are on the worker to be killed", len(moved), len(cutOff))
	}
	must(t, doomed.Kill())
	awaitProgress("the dead worker's shops are told to wait", func(till *patientTill) *atomic.Int64 { return &till.refused }, cutOff)
	awaitProgress("the other shops are served", saved, others)
	must(t, doomed.Start(t.Context()))
	awaitProgress("every till saves again", saved, tills)
	done.Store(true)
	must(t, load.Wait())

	for _, till := range others {
		if refused := till.refused.Load(); refused > 0 {
			t.Errorf("a shop on another worker was turned away %d times", refused)
		}
	}
	for _, shop := range shops {
		shop.wantWhatWasAcknowledged(server, db)
	}
	wantAppendOnly(t, db, moved[0].shop)
	wantOutput(t, "Every balance matches", append([]string{"check"}, db.flags...)...)
}
