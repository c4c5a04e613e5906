package account

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"slices"
	"strings"

	"github.com/google/uuid"
)

// A mark shows that a device has signed in to an account, and outlasts that sign-in. It opens nothing: it only has
// the device's guesses counted apart from strangers', as OWASP's device cookies do.
type mark struct {
	// signIn is the one that earned the mark, so a token that was stolen cannot earn more.
	signIn uuid.UUID
	// ofPassword is false once the password has changed.
	ofPassword bool
}

const (
	// marksKept is for a device that several shops share.
	marksKept     = 5
	markSeparator = "."
	sealBytes     = 16
)

func (a *Accounts) seal(signIn uuid.UUID, purpose, value string) []byte {
	sum := hmac.New(sha256.New, a.signingKey)
	sum.Write(slices.Concat([]byte(purpose+":"), signIn[:], []byte(value)))
	return sum.Sum(nil)[:sealBytes]
}

func (a *Accounts) readMark(text string, user storedUser) (found mark, isTheirs bool) {
	raw, err := base64.RawURLEncoding.DecodeString(text)
	if err != nil || len(raw) != len(found.signIn)+2*sealBytes {
		return mark{}, false
	}
	found.signIn, raw = uuid.UUID(raw), raw[len(found.signIn):]
	found.ofPassword = hmac.Equal(raw[sealBytes:], a.seal(found.signIn, "password", user.passwordHash))
	return found, hmac.Equal(raw[:sealBytes], a.seal(found.signIn, "device", user.ID.String()))
}

func (a *Accounts) findMark(marks string, user storedUser) (mark, bool) {
	for _, text := range splitMarks(marks) {
		if found, isTheirs := a.readMark(text, user); isTheirs {
			return found, true
		}
	}
	return mark{}, false
}

func splitMarks(marks string) []string {
	each := strings.FieldsFunc(marks, func(r rune) bool { return string(r) == markSeparator })
	return each[:min(len(each), marksKept)]
}

// MarkDevice gives the marks that a signed-in device should keep, in the place of those that it has.
func (a *Accounts) MarkDevice(ctx context.Context, signIn SignIn, marks string) (string, error) {
	user := storedUser{User: signIn.User}
	// By the sign-in, which a change of password ends, so that an old one never gets a mark of the new password.
	err := a.pool.QueryRow(ctx, `
		SELECT coalesce((SELECT password_hash FROM users JOIN sign_ins s ON s.user_id = users.id WHERE users.id = $1 AND s.id = $2), '')`,
		user.ID, signIn.ID).Scan(&user.passwordHash)
	if err != nil {
		return "", err
	}
	fresh := slices.Concat(signIn.ID[:], a.seal(signIn.ID, "device", user.ID.String()), a.seal(signIn.ID, "password", user.passwordHash))
	others := slices.DeleteFunc(splitMarks(marks), func(text string) bool {
		_, isTheirs := a.readMark(text, user)
		return isTheirs
	})
	kept := append([]string{base64.RawURLEncoding.EncodeToString(fresh)}, others...)
	return strings.Join(kept[:min(len(kept), marksKept)], markSeparator), nil
}
