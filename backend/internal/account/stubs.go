package account

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"strings"

	"github.com/golang-jwt/jwt/v5"
	"github.com/google/uuid"

	"bahi/backend/internal/ledger"
)

// SignOutByStub ends the sign-in of a token of which only the stub is left: the token, with its signature replaced by
// that text's SHA-256 in hex. A device that logs out with no network keeps the stub, which can do nothing else.
// A stub that names no standing sign-in is no error, since there is nothing left to end.
func (a *Accounts) SignOutByStub(ctx context.Context, stub string) error {
	signed := stub[:max(strings.LastIndexByte(stub, '.'), 0)]
	signature, err := jwt.SigningMethodHS256.Sign(signed, a.signingKey)
	if err != nil {
		return err
	}
	text := base64.RawURLEncoding.EncodeToString(signature)
	proof := sha256.Sum256([]byte(text))
	if !hmac.Equal([]byte(stub), []byte(signed+"."+hex.EncodeToString(proof[:]))) {
		return nil
	}
	// Its expiry does not matter: a renewal of the token may be in other hands.
	var claims jwt.RegisteredClaims
	if _, _, err := jwt.NewParser().ParseUnverified(signed+"."+text, &claims); err != nil {
		return err
	}
	userID, _ := uuid.Parse(claims.Subject)
	signInID, _ := uuid.Parse(claims.ID)
	err = a.SignOut(ctx, SignIn{ID: signInID, User: User{ID: userID}}, signInID)
	if ledger.CodeOf(err) == ledger.NotFound {
		return nil
	}
	return err
}
