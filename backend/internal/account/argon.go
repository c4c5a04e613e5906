package account

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"fmt"
	"strings"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"
)

// A stored hash carries its own cost, so this one can rise without locking anyone out.
const costFormat = "m=%d,t=%d,p=%d"

// HashCost is argon2id's parameters for new hashes.
type HashCost struct {
	MemoryKiB, Passes uint32
	Lanes             uint8
}

// RecommendedCost is the least that OWASP advises.
func RecommendedCost() HashCost { return HashCost{MemoryKiB: 19 * 1024, Passes: 2, Lanes: 1} }

// key composes the text first, since keyboards spell a letter with a nukta or an accent in different ways.
func (c HashCost) key(password string, salt []byte) []byte {
	return argon2.IDKey([]byte(norm.NFC.String(password)), salt, c.Passes, c.MemoryKiB, c.Lanes, 32)
}

// acquireHashSlot bounds the memory and the cores that hashing can take. Call the result when done.
func (a *Accounts) acquireHashSlot(ctx context.Context) (func(), error) {
	select {
	case a.hashSlots <- struct{}{}:
		return func() { <-a.hashSlots }, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (a *Accounts) hash(ctx context.Context, password string) (string, error) {
	done, err := a.acquireHashSlot(ctx)
	if err != nil {
		return "", err
	}
	defer done()
	salt := randomBytes(16)
	encode, cost := base64.RawStdEncoding.EncodeToString, a.hashCost
	return fmt.Sprintf("$argon2id$v=%d$"+costFormat+"$%s$%s",
		argon2.Version, cost.MemoryKiB, cost.Passes, cost.Lanes, encode(salt), encode(cost.key(password, salt))), nil
}

// passwordMatches does the same work when there is no hash, so that its time tells nothing.
func (a *Accounts) passwordMatches(hash, password string) bool {
	cost := a.hashCost
	var salt, key []byte
	if parts := strings.Split(hash, "$"); len(parts) == 6 {
		_, _ = fmt.Sscanf(parts[3], costFormat, &cost.MemoryKiB, &cost.Passes, &cost.Lanes)
		salt, _ = base64.RawStdEncoding.DecodeString(parts[4])
		key, _ = base64.RawStdEncoding.DecodeString(parts[5])
	}
	return subtle.ConstantTimeCompare(cost.key(password, salt), key) == 1
}

func randomBytes(count int) []byte {
	random := make([]byte, count)
	_, _ = rand.Read(random) // never fails
	return random
}
