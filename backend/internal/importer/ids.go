package importer

import (
	"crypto/sha256"
	"encoding/binary"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"

	"bahi/backend/internal/importer/cell"
)

// Ids derive from what a file says, so that the same row is the same entry in every export and on every day.
// Changing anything here would double the books of everyone who imports a file again.

func digest(parts ...string) uuid.UUID {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x1f")))
	id := uuid.UUID(sum[:16])
	id[6], id[8] = id[6]&0x0f|0x80, id[8]&0x3f|0x80 // version 8, the kind that is made by one's own rule
	return id
}

func customerID(nameKey, phoneKey string) string {
	return digest("customer", nameKey, phoneKey).String()
}

// sameness is equal for lines that say the same thing. A bill's number is left out, since Tally renumbers its
// vouchers when one is put in between.
func sameness(customerID string, l line) uuid.UUID {
	what := strings.Join([]string{"entry", cell.Key(l.note), cell.Key(l.category), l.mode}, "\x1f")
	if l.opening || l.listed {
		what = "opening"
	}
	return digest(customerID, l.date, strconv.FormatInt(int64(l.due), 10), what)
}

// entryID counts occurrence from 0. The id begins with the date, which keeps a large import's inserts close together.
func entryID(same uuid.UUID, date string, occurrence uint32) string {
	id := digest(string(same[:]), strconv.FormatUint(uint64(occurrence), 10))
	if day, err := time.Parse(time.DateOnly, date); err == nil {
		binary.BigEndian.PutUint16(id[:], uint16(day.Unix()/86400))
	}
	return id.String()
}

// occurrences numbers equal lines. Half of the digest is key enough: a clash would only skip a number.
type occurrences map[uint64]uint32

func (o occurrences) nextID(customerID string, l line) string {
	same := sameness(customerID, l)
	key := binary.BigEndian.Uint64(same[8:])
	o[key]++
	return entryID(same, l.date, o[key]-1)
}

func (o occurrences) has(customerID string, l line) bool {
	same := sameness(customerID, l)
	return o[binary.BigEndian.Uint64(same[8:])] > 0
}

func firstID(customerID string, l line) string { return entryID(sameness(customerID, l), l.date, 0) }
