package post

import (
	"crypto/sha256"
	"encoding/binary"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"

	"bahi/backend/internal/importer/cell"
	"bahi/backend/internal/importer/infer"
)

// Ids derive from what a file says, so that the same row is the same entry in every export and on every day.
// Changing anything here would double the books of everyone who imports a file again.

func derivedUUID(parts ...string) uuid.UUID {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x1f")))
	id := uuid.UUID(sum[:16])
	id[6], id[8] = id[6]&0x0f|0x80, id[8]&0x3f|0x80 // version 8, the kind that is made by one's own rule
	return id
}

// customerID takes a place only for someone who shares a name with another in their file.
func customerID(nameKey, phoneKey, place string) string {
	if place != "" {
		return derivedUUID("customer", nameKey, phoneKey, place).String()
	}
	return derivedUUID("customer", nameKey, phoneKey).String()
}

// isDerived tells an id that an import made from one that was drawn at random.
func isDerived(id string) bool { return id[14] == '8' }

// contentHash is equal for lines that say the same thing. A bill's number is left out, since Tally renumbers its
// vouchers when one is put in between.
func contentHash(customerID string, l infer.Line) uuid.UUID {
	what := strings.Join([]string{"entry", cell.Key(l.Stated.Note), cell.Key(l.Stated.Category), l.Stated.Mode}, "\x1f")
	if l.Opening || l.Listed {
		what = "opening"
	}
	return derivedUUID(customerID, l.Date, strconv.FormatInt(int64(l.Due), 10), what)
}

// entryID counts occurrence from 0. The id begins with the date, which keeps a large import's inserts close together.
func entryID(same uuid.UUID, date string, occurrence uint32) string {
	id := derivedUUID(string(same[:]), strconv.FormatUint(uint64(occurrence), 10))
	if day, err := time.Parse(time.DateOnly, date); err == nil {
		binary.BigEndian.PutUint16(id[:], uint16(day.Unix()/86400))
	}
	return id.String()
}

// occurrences numbers equal lines. Half of the digest is key enough: a clash would only skip a number.
type occurrences map[uint64]uint32

func (o occurrences) nextID(same uuid.UUID, date string) string {
	key := binary.BigEndian.Uint64(same[8:])
	o[key]++
	return entryID(same, date, o[key]-1)
}

// lineIDs has a line's own id, and an alternate for when that belongs to another bill or to another undated sheet.
type lineIDs struct{ own, alternate string }

// idsOf must be called for a file's lines in order.
func (p *posting) idsOf(seen occurrences, m *person, l infer.Line) lineIDs {
	same := contentHash(m.customerID, l)
	ids := lineIDs{own: seen.nextID(same, l.Date)}
	switch {
	case !p.compared || l.Opening:
	case l.Reference != "":
		ids.alternate = seen.nextID(derivedUUID(string(same[:]), cell.Key(l.Reference)), l.Date)
	case l.Date == "":
		ids.alternate = seen.nextID(derivedUUID(string(same[:]), p.Fingerprint), "")
	}
	return ids
}

func firstID(customerID string, l infer.Line) string {
	return entryID(contentHash(customerID, l), l.Date, 0)
}
