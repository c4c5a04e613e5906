package journal

import (
	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

// A Lookup finds rows of the shop $1 by the ids in $2, in a column that follows shop_id in an index.
//
// Every index begins with shop_id. To a planner that believes a shop small they are all as good as the right one,
// and it goes on believing that during a restore and for a while after. The wrong one reads the whole shop for each id.
// So Many asks for an order that only the right index has, and is planned with sorting off.
type Lookup struct{ One, Many string }

// NewLookup takes a query that ends in a WHERE clause.
func NewLookup(query, column string) Lookup {
	return Lookup{
		One: query + " AND " + column + " = $2",
		Many: "SELECT found.* FROM unnest($2::uuid[]) AS wanted (id), LATERAL (" +
			query + " AND " + column + " BETWEEN wanted.id AND wanted.id ORDER BY " + column + " LIMIT 1) found",
	}
}

// Queue gives read the rows that are found, unless there are no ids.
func (p Lookup) Queue(batch Queuer, shopID uuid.UUID, ids []string, read func(pgx.Rows) error) {
	switch len(ids) {
	case 0:
	case 1:
		batch.Queue(p.One, StoredUUID(shopID), StoredID(ids[0])).Query(read)
	default:
		batch.Queue(suspendSorting)
		batch.Queue(p.Many, StoredUUID(shopID), StoredIDs(ids)).Query(read)
		batch.Queue(resumeSorting)
	}
}
