package api

import (
	"net/http"

	"github.com/gin-gonic/gin"
	"github.com/google/uuid"

	"bahi/backend/internal/account"
	"bahi/backend/internal/api/middleware"
	"bahi/backend/internal/ledger"
)

func (s *server) showRegistration(r *request) error {
	return r.answer(http.StatusOK, gin.H{"open": !s.RegistrationClosed})
}

func (s *server) register(r *request) error {
	if s.RegistrationClosed {
		return ledger.Refuse(ledger.RegistrationClosed)
	}
	var body struct{ Name, Email, Password string }
	if err := r.bind(&body); err != nil {
		return err
	}
	if err := s.Accounts.AllowRegistration(r.ctx, r.caller()); err != nil {
		return err
	}
	if _, err := s.Accounts.Register(r.ctx, body.Name, body.Email, body.Password); err != nil {
		return err
	}
	return r.answer(http.StatusCreated, gin.H{"message": "Your account is ready. Please log in."})
}

func (s *server) login(r *request) (err error) {
	var body struct{ Email, Password string }
	if err := r.bind(&body); err != nil {
		return err
	}
	if r.signIn, err = s.Accounts.Login(r.ctx, body.Email, body.Password, r.caller()); err != nil {
		return err
	}
	return s.welcome(r)
}

func (s *server) recoverAccount(r *request) (err error) {
	var body struct{ Email, RecoveryCode, NewPassword string }
	if err := r.bind(&body); err != nil {
		return err
	}
	if r.signIn, err = s.Accounts.Recover(r.ctx, body.Email, body.RecoveryCode, body.NewPassword, r.caller()); err != nil {
		return err
	}
	return s.welcome(r)
}

// deviceCookie keeps a device from being locked out by strangers' guesses. It signs nobody in.
const deviceCookie = "bahi_device"

func (s *server) setDeviceCookie(r *request) error {
	tokens, err := s.Accounts.IssueDeviceToken(r.ctx, r.signIn, r.caller().DeviceTokens)
	if err != nil {
		return err
	}
	const longestThatBrowsersKeep = 400 * 24 * 60 * 60
	http.SetCookie(r.http.Writer, &http.Cookie{
		Name: deviceCookie, Value: tokens, Path: "/api/auth", MaxAge: longestThatBrowsersKeep,
		HttpOnly: true, SameSite: http.SameSiteStrictMode, Secure: middleware.IsHTTPS(r.http),
	})
	return nil
}

// showSignedInUser is called whenever the app starts, so the cookie of a device in use never lapses.
func (s *server) showSignedInUser(r *request) error {
	if err := s.setDeviceCookie(r); err != nil {
		return err
	}
	return s.showUser(r)
}

func (s *server) welcome(r *request) error {
	if err := s.setDeviceCookie(r); err != nil {
		return err
	}
	user, err := s.user(r)
	return r.reply(gin.H{"token": r.signIn.NewToken, "user": user}, err)
}

func (s *server) changePassword(r *request) error {
	var change account.PasswordChange
	if err := r.bind(&change); err != nil {
		return err
	}
	signIn, err := s.Accounts.ChangePassword(r.ctx, r.signIn.User, change, r.caller())
	if err != nil {
		return err
	}
	r.signIn = signIn
	if err := s.setDeviceCookie(r); err != nil {
		return err
	}
	r.http.Header(renewedToken, "") // it would name a sign-in that has just ended
	return r.answer(http.StatusOK, gin.H{"message": "Password changed.", "token": signIn.NewToken})
}

func (s *server) newRecoveryCode(r *request) error {
	var body struct{ Password string }
	if err := r.bind(&body); err != nil {
		return err
	}
	code, err := s.Accounts.NewRecoveryCode(r.ctx, r.signIn.User, body.Password, r.caller())
	return r.reply(gin.H{"recoveryCode": code}, err)
}

type deviceJSON struct {
	ID         uuid.UUID `json:"id"`
	Label      string    `json:"label"`
	CreatedAt  string    `json:"createdAt"`
	LastSeenAt string    `json:"lastSeenAt"`
	Current    bool      `json:"current"`
}

func (s *server) listDevices(r *request) error {
	devices, err := s.Accounts.Devices(r.ctx, r.signIn)
	return r.reply(each(devices, func(d account.Device) deviceJSON {
		return deviceJSON{d.ID, d.Label, ledger.Instant(d.CreatedAt), ledger.Instant(d.LastSeenAt), d.Current}
	}), err)
}

func (s *server) logout(r *request) error { return s.signOut(r, r.signIn.ID) }

func (s *server) logoutLate(r *request) error {
	var body struct{ Stub string }
	if err := r.bind(&body); err != nil {
		return err
	}
	return r.acknowledge("Signed out.", s.Accounts.SignOutByStub(r.ctx, body.Stub))
}

func (s *server) signOutDevice(r *request) error {
	id, err := uuid.Parse(r.http.Param("id"))
	if err != nil {
		return ledger.Refuse(ledger.NotFound)
	}
	return s.signOut(r, id)
}

func (s *server) signOut(r *request, signInID uuid.UUID) error {
	if err := s.Accounts.SignOut(r.ctx, r.signIn, signInID); err != nil {
		return err
	}
	r.http.Header(renewedToken, "")
	return r.answer(http.StatusOK, gin.H{"message": "Signed out."})
}

func (s *server) listRevocations(r *request) error {
	return r.reply(s.Revocations.Of(r.ctx, r.signIn.User.ID))
}

// replayRevocations needs no token, since a database that has lost a note may have lost its holder's sign-in too.
func (s *server) replayRevocations(r *request) error {
	var body struct{ Notes []string }
	if err := r.bind(&body); err != nil {
		return err
	}
	return r.acknowledge("Received.", s.Revocations.Replay(r.ctx, body.Notes))
}
