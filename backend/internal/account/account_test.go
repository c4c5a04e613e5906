package account

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"bahi/backend/internal/book"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/testdb"
)

func TestMain(m *testing.M) { testdb.Main(m) }

const email, password = "asha@example.com", "kirana-store-42"

var phone = Caller{Address: "192.0.2.1"}

func server(t *testing.T, pool *pgxpool.Pool) *Accounts {
	t.Helper()
	accounts, err := New(t.Context(), pool, book.Open, time.Now, RecommendedCost())
	wantCode(t, err, "")
	return accounts
}

func registered(t *testing.T, password string) (*Accounts, User) {
	t.Helper()
	accounts := server(t, testdb.New(t))
	user, err := accounts.Register(t.Context(), "Asha", email, password)
	wantCode(t, err, "")
	return accounts, user
}

func wantCode(t *testing.T, err error, code ledger.Code) {
	t.Helper()
	if ledger.CodeOf(err) != code || code == "" && err != nil {
		t.Fatalf("got %v, want %q", err, code)
	}
}

// together runs each call on a server of its own, so that only the database can keep them in order.
func together(t *testing.T, pool *pgxpool.Pool, calls int, call func(*Accounts) error) map[ledger.Code]int {
	var (
		group    sync.WaitGroup
		lock     sync.Mutex
		start    = make(chan struct{})
		outcomes = map[ledger.Code]int{}
	)
	for range calls {
		accounts := server(t, pool)
		group.Go(func() {
			<-start
			err := call(accounts)
			if err != nil && ledger.CodeOf(err) == "" {
				t.Error(err)
			}
			lock.Lock()
			defer lock.Unlock()
			outcomes[ledger.CodeOf(err)]++
		})
	}
	close(start)
	group.Wait()
	return outcomes
}

func TestGuessesSentTogetherToManyServersStopAtTen(t *testing.T) {
	t.Parallel()
	accounts, user := registered(t, password)
	for wrong, guess := range map[ledger.Code]func(*Accounts) (SignIn, error){
		ledger.LoginFailed:     func(a *Accounts) (SignIn, error) { return a.Login(t.Context(), email, "a guess", phone) },
		ledger.BadRecoveryCode: func(a *Accounts) (SignIn, error) { return a.Recover(t.Context(), email, "a guess", password, phone) },
		ledger.WrongPassword: func(a *Accounts) (SignIn, error) {
			return a.ChangePassword(t.Context(), user, PasswordChange{"a guess", password, password}, phone)
		},
	} {
		got := together(t, accounts.pool, 25, func(a *Accounts) error {
			_, err := guess(a)
			return err
		})
		if got[wrong] != 10 || got[ledger.TooManyAttempts] != 15 {
			t.Errorf("got %v", got)
		}
	}
}

func TestABurstOfRightPasswordsLocksNobodyOut(t *testing.T) {
	t.Parallel()
	accounts, _ := registered(t, password)
	got := together(t, accounts.pool, 15, func(*Accounts) error {
		_, err := accounts.Login(t.Context(), email, password, phone)
		return err
	})
	if got[""] != 15 {
		t.Errorf("got %v", got)
	}
}

func TestOneIPv6NetworkIsOneAddress(t *testing.T) {
	t.Parallel()
	accounts, _ := registered(t, password)
	for i := range 10 {
		_, err := accounts.Login(t.Context(), email, "a guess", Caller{Address: fmt.Sprintf("2001:db8::%d", i)})
		wantCode(t, err, ledger.LoginFailed)
	}
	_, err := accounts.Login(t.Context(), email, password, Caller{Address: "2001:db8::ffff"})
	wantCode(t, err, ledger.TooManyAttempts)
	_, err = accounts.Login(t.Context(), email, password, Caller{Address: "2001:db8:0:1::1"})
	wantCode(t, err, "")
}

func TestACrowdedAddressIsStoppedOnlyAtThousandsOfFailures(t *testing.T) {
	t.Parallel()
	accounts, _ := registered(t, password)
	for _, step := range []struct {
		failures int
		want     ledger.Code
	}{{1999, ""}, {1, ledger.TooManyAttempts}} {
		_, err := accounts.pool.Exec(t.Context(), `INSERT INTO failed_attempts SELECT $1, int4send(n), now() FROM generate_series(1, $2) n`, phone.Address, step.failures)
		wantCode(t, err, "")
		_, err = accounts.Login(t.Context(), email, password, phone)
		wantCode(t, err, step.want)
	}
}

func TestARecoveryCodeSentTwiceAtOnceWorksOnce(t *testing.T) {
	t.Parallel()
	accounts, user := registered(t, password)
	code, err := accounts.NewRecoveryCode(t.Context(), user, password, phone)
	wantCode(t, err, "")
	got := together(t, accounts.pool, 4, func(a *Accounts) error {
		_, err := a.Recover(t.Context(), email, code, "a new password", phone)
		return err
	})
	if got[""] != 1 || got[ledger.BadRecoveryCode] != 3 {
		t.Errorf("got %v", got)
	}
}

func TestEveryCharacterOfALongPasswordCountsButNotHowAKeyboardSpellsIt(t *testing.T) {
	t.Parallel()
	stem := strings.Repeat("ਕ", 254)
	accounts, _ := registered(t, stem+"\u0a36") // ਸ਼ as one code point
	for typed, want := range map[string]ledger.Code{stem + "\u0a38\u0a3c": "", stem + "\u0a38": ledger.LoginFailed, stem + "\u0a36 ": ledger.LoginFailed} {
		_, err := accounts.Login(t.Context(), email, typed, phone)
		wantCode(t, err, want)
	}
}

func TestATokenWorksOnEveryServerOfItsDatabaseAndNeedsItsSignature(t *testing.T) {
	t.Parallel()
	accounts, user := registered(t, password)
	signIn, err := accounts.Login(t.Context(), email, password, phone)
	wantCode(t, err, "")
	if got, err := server(t, accounts.pool).Authenticate(t.Context(), signIn.NewToken); err != nil || got.User != user {
		t.Fatalf("got %v, %v", got, err)
	}

	foreign, err := server(t, testdb.New(t)).token(signIn)
	wantCode(t, err, "")
	claims := jwt.RegisteredClaims{Subject: user.ID.String(), ID: signIn.ID.String(), ExpiresAt: jwt.NewNumericDate(time.Now().Add(time.Hour))}
	unsigned, err := jwt.NewWithClaims(jwt.SigningMethodNone, claims).SignedString(jwt.UnsafeAllowNoneSignatureType)
	wantCode(t, err, "")
	for _, token := range []string{"", "a.b.c", foreign, unsigned} {
		_, err := accounts.Authenticate(t.Context(), token)
		wantCode(t, err, ledger.Unauthorized)
	}
}

func TestNoLoginIsLeftWhenItsShopCannotBeOpened(t *testing.T) {
	t.Parallel()
	accounts := server(t, testdb.New(t))
	broken := errors.New("no shop")
	accounts.openShop = func(context.Context, pgx.Tx, uuid.UUID, uuid.UUID, string) error { return broken }
	if _, err := accounts.Register(t.Context(), "Asha", email, password); !errors.Is(err, broken) {
		t.Fatalf("got %v", err)
	}
	_, err := accounts.Login(t.Context(), email, password, phone)
	wantCode(t, err, ledger.LoginFailed)
}

func TestAPasswordIsStoredAtFullCost(t *testing.T) {
	t.Parallel()
	accounts, _ := registered(t, password)
	if found, err := accounts.find(t.Context(), email); !strings.HasPrefix(found.passwordHash, "$argon2id$v=19$m=19456,t=2,p=1$") {
		t.Errorf("got %q, %v", found.passwordHash, err)
	}
}

func TestAHashWaitsWhileEveryTurnIsTaken(t *testing.T) {
	t.Parallel()
	accounts := server(t, testdb.New(t))
	for range cap(accounts.hashSlots) {
		_, err := accounts.acquireHashSlot(t.Context())
		wantCode(t, err, "")
	}
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := accounts.hash(ctx, password); !errors.Is(err, context.DeadlineExceeded) {
		t.Fatalf("got %v", err)
	}
}

func TestADeviceIsNamedByItsOwnBrowserAndNotTheOnesItImitates(t *testing.T) {
	t.Parallel()
	for agent, want := range map[string]string{
		"Mozilla/5.0 (Linux; Android 13) SamsungBrowser/26.0 Chrome/122.0 Mobile Safari/537.36": "Samsung Internet · Android",
		"Mozilla/5.0 (Windows NT 10.0; Win64; x64) Chrome/130.0 Safari/537.36 Edg/130.0":        "Edge · Windows",
		"Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Version/18.0 Safari/604.1":      "Safari · iPhone",
		"<b>Asha</b>": "",
	} {
		if got := deviceLabel(agent); got != want {
			t.Errorf("%s: got %q", agent, got)
		}
	}
}
