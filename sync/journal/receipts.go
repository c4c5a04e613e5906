package journal

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

// Outcome is what became of a mutation.
type Outcome string

// Applied and Refused are final, and kept for good. Later is not kept at all.
const (
	Applied Outcome = "applied"
	Refused Outcome = "refused"
	Later   Outcome = "later"
)

// Receipt is the only thing that acknowledges a mutation.
type Receipt struct {
	ID      string  `json:"id"`
	Outcome Outcome `json:"outcome"`
	Code    string  `json:"code,omitempty"`
	Field   string  `json:"field,omitempty"`
}

// Verdict is what the journal keeps of a mutation for its receipt.
type Verdict struct {
	Digest []byte
	// Refusal is "" for a mutation that was applied.
	Refusal, RefusedField string
}

// QueueVerdicts reads into verdicts those that the journal has among ids.
func QueueVerdicts(batch *pgx.Batch, shopID uuid.UUID, ids []string, verdicts map[string]Verdict) {
	if len(ids) == 0 {
		return
	}
	// One probe for each id, whatever the planner believes about the size of a young shop's journal.
	batch.Queue(`
		SELECT wanted.id, digest, refusal, refused_field FROM unnest($2::text[]) AS wanted (id),
		LATERAL (SELECT * FROM journal WHERE shop_id = $1 AND change_id = wanted.id::uuid AND digest IS NOT NULL LIMIT 1) kept`,
		shopID, ids).
		Query(func(rows pgx.Rows) error {
			for rows.Next() {
				var id string
				var verdict Verdict
				if err := rows.Scan(&id, &verdict.Digest, &verdict.Refusal, &verdict.RefusedField); err != nil {
					return err
				}
				verdicts[id] = verdict
			}
			return rows.Err()
		})
}

// Digest tells a repeat from other content under the same id. Key order, spacing and escapes do not count.
// Digests are kept for good, so this form can never change.
func (m Mutation) Digest() []byte {
	decoder := json.NewDecoder(bytes.NewReader(m.Args))
	decoder.UseNumber()
	var args any
	_ = decoder.Decode(&args) // absent args count as null
	hash := sha256.New()
	spell(hash, []any{m.Name, m.Version, args})
	return hash.Sum(nil)[:16]
}

func spell(w io.Writer, value any) {
	switch value := value.(type) {
	case map[string]any:
		_, _ = fmt.Fprintf(w, "{%d:", len(value))
		for _, key := range slices.Sorted(maps.Keys(value)) {
			spell(w, key)
			spell(w, value[key])
		}
	case []any:
		_, _ = fmt.Fprintf(w, "[%d:", len(value))
		for _, item := range value {
			spell(w, item)
		}
	case string:
		_, _ = fmt.Fprintf(w, `"%d:%s`, len(value), value)
	default:
		_, _ = fmt.Fprintf(w, "=%v;", value)
	}
}
