package api

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/png"
	"io"
	"log/slog"
	"mime/multipart"
	"net"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	json "github.com/go-json-experiment/json/v1"
	"github.com/jackc/pgx/v5/pgxpool"

	"bahi/backend/internal/account"
	"bahi/backend/internal/alerts"
	"bahi/backend/internal/book"
	"bahi/backend/internal/carryover"
	"bahi/backend/internal/database"
	"bahi/backend/internal/files"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/refusal"
	"bahi/backend/internal/picture"
	"bahi/backend/internal/statement"
	"bahi/backend/internal/testdb"
	"bahi/sync/service"
)

func TestMain(m *testing.M) {
	testdb.Main(m)
}

const password = "kirana-store-42"

// fileQuota has room for one file of the largest size, and not for two.
const fileQuota = 16 << 20

// site is a real server on a database of its own.
type site struct {
	t       *testing.T
	addr    string
	nudges  *service.Nudges
	options Options
	pool    *pgxpool.Pool
	server  *http.Server
	log     lockedBuffer
	ahead   atomic.Int64 // how far the server's clock is from the real one

	stateReads func() ([]stateRead, error)
}

func newSite(t *testing.T, settings ...func(*Options)) *site {
	t.Helper()
	return newSendingSite(t, alerts.Options{}, settings...)
}

func newSendingSite(t *testing.T, sending alerts.Options, settings ...func(*Options)) *site {
	t.Helper()
	s := &site{t: t, pool: testdb.New(t)}
	s.stateReads = sync.OnceValues(s.findStateReads)
	pool, distributed := testdb.ForServer(t, s.pool)
	now := func() time.Time { return time.Now().UTC().Add(time.Duration(s.ahead.Load())) }
	accounts, err := account.New(t.Context(), pool, book.Open, now, account.HashCost{MemoryKiB: 8, Passes: 1, Lanes: 1})
	must(t, err)
	s.options = Options{
		Accounts: accounts, App: fstest.MapFS{}, PingDatabase: pool.Ping, DatabaseUnavailable: database.IsUnavailable, ClientTimeout: time.Minute,
		Log: slog.New(slog.NewJSONHandler(&s.log, &slog.HandlerOptions{Level: slog.LevelDebug})),
	}
	for _, set := range settings {
		set(&s.options)
	}
	s.nudges = service.NewNudges()
	books := book.New(pool, book.Options{Distributed: distributed, EnforcePlans: s.options.PlansEnforced, OnCommit: s.nudges.Tell, Now: now})
	s.options.Book, s.options.Pictures, s.options.Sync = books, picture.NewStore(pool, books), service.New(books, s.nudges)
	s.options.Files = files.NewStore(pool, fileQuota)
	s.options.Revocations = &carryover.Revocations{Pool: pool, Books: books, Log: s.options.Log}
	s.options.Links = statement.NewLinks(pool, books, sending.PublicURL)
	sending.LinkOf, sending.NewReset, sending.EnforcePlans = s.options.Links.URL, accounts.NewReset, s.options.PlansEnforced
	sending.NewEmailCode, sending.WithdrawReset = accounts.NewEmailCode, accounts.WithdrawReset
	sending.RecipientCap, sending.ServerCap = 100, 100
	sending.Log, sending.Now, sending.Poll, sending.DailyCap = s.options.Log, now, 100*time.Millisecond, 100
	s.options.Alerts, err = alerts.New(pool, books, sending)
	must(t, err)
	stop, err := s.options.Alerts.Start(t.Context())
	must(t, err)
	t.Cleanup(stop)
	s.server, err = NewServer(s.options)
	must(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	s.addr = listener.Addr().String()
	go func() { _ = s.server.Serve(listener) }()
	t.Cleanup(func() { _ = s.server.Close() })
	return s
}

func (s *site) setClock(to time.Time) { s.ahead.Store(int64(time.Until(to))) }

type client struct {
	*site
	t       *testing.T
	email   string
	token   string
	headers map[string]string
	// shopID, if it is set, spares exchange a call.
	shopID string
}

func (s *site) visitor() client { return client{site: s, t: s.t} }

// owner registers a shop and logs in to it.
func (s *site) owner() client {
	c := s.visitor()
	c.email = ledger.NewID() + "@example.com"
	c.call("POST /auth/register", obj{"name": "Harjit", "email": c.email, "password": password}).want(201)
	return c.loggedIn()
}

func (c client) loggedIn() client {
	c.token = c.login(password).want(200).text("token")
	return c
}

func (c client) login(password string) reply {
	return c.call("POST /auth/login", obj{"email": c.email, "password": password})
}

func (c client) in(t *testing.T) client {
	c.t = t
	return c
}

func (c client) with(header, value string) client {
	c.headers = map[string]string{header: value}
	return c
}

func (c client) addCustomer(name string) string {
	return c.call("POST /customers/add", obj{"name": name}).want(201).text("id")
}

func (c client) addEntry(fields obj) reply {
	entry := obj{"type": "expense", "amount": 5, "category": "General"}
	for name, value := range fields {
		entry[name] = value
	}
	return c.call("POST /ledger/add", entry)
}

type obj = map[string]any

// upload is a body that goes as the one file of a form.
type upload struct {
	field   string
	content []byte
}

func photo() upload {
	var file bytes.Buffer
	_ = png.Encode(&file, image.NewGray(image.Rect(0, 0, 8, 8)))
	return upload{pictureField, file.Bytes()}
}

// call takes a route such as "GET /auth/me". A string or a reader is sent as it is, and anything else as JSON.
func (c client) call(route string, body ...any) reply {
	c.t.Helper()
	return c.fetch(strings.Replace(route, " /", " /api/", 1), body...)
}

func (c client) fetch(route string, body ...any) reply {
	c.t.Helper()
	content, contentType := encode(append(body, nil)[0])
	method, path, _ := strings.Cut(route, " ")
	request, err := http.NewRequestWithContext(c.t.Context(), method, "http://"+c.addr+path, content)
	must(c.t, err)
	request.Header.Set("Content-Type", cmp.Or(contentType, "application/json"))
	if c.token != "" {
		request.Header.Set("Authorization", "Bearer "+c.token)
	}
	for name, value := range c.headers {
		request.Header.Set(name, value)
	}
	response, err := http.DefaultTransport.RoundTrip(request)
	must(c.t, err)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	must(c.t, err)
	got := reply{c.t, route, response.StatusCode, response.Header, string(answer)}
	if err := theContract(c.t).check(request, got); err != nil {
		c.t.Errorf("%s departs from the OpenAPI document: %.600v", route, err)
	}
	return got
}

func encode(body any) (io.Reader, string) {
	var content bytes.Buffer
	switch body := body.(type) {
	case nil:
	case string:
		content.WriteString(body)
	case io.Reader:
		return body, ""
	case upload:
		parts := multipart.NewWriter(&content)
		file, _ := parts.CreateFormFile(body.field, "shop.png")
		_, _ = file.Write(body.content)
		_ = parts.Close()
		return &content, parts.FormDataContentType()
	default:
		_ = json.NewEncoder(&content).Encode(body)
	}
	return &content, ""
}

type reply struct {
	t      *testing.T
	route  string
	status int
	header http.Header
	body   string
}

func (r reply) want(status int) reply {
	r.t.Helper()
	if r.status != status {
		r.t.Fatalf("%s: status %d, want %d: %.300s", r.route, r.status, status, r.body)
	}
	return r
}

func (r reply) refused(status int, code refusal.Code) reply {
	r.t.Helper()
	message := refusal.New(code).Error()
	return r.want(status).has(obj{"code": code, "error": message, "message": message})
}

// has compares values as text, so that a number is checked digit for digit.
func (r reply) has(values obj) reply {
	r.t.Helper()
	for path, want := range values {
		if got := r.text(path); got != fmt.Sprint(want) {
			r.t.Errorf("%s: %s is %s, want %v", r.route, path, got, want)
		}
	}
	return r
}

// text follows a path such as "0.customer.name". "#" is the length of an array.
func (r reply) text(path string) string {
	r.t.Helper()
	decoder := json.NewDecoder(strings.NewReader(r.body))
	decoder.UseNumber()
	var value any
	must(r.t, decoder.Decode(&value))
	for step := range strings.SplitSeq(path, ".") {
		fields, _ := value.(obj)
		if items, isArray := value.([]any); isArray {
			fields = obj{"#": len(items)}
			for i, item := range items {
				fields[fmt.Sprint(i)] = item
			}
		}
		var found bool
		if value, found = fields[step]; !found {
			r.t.Fatalf("%s: no %s in %.300s", r.route, path, r.body)
		}
	}
	return fmt.Sprint(value)
}

type lockedBuffer struct {
	sync.Mutex
	lines []byte
}

func (b *lockedBuffer) Write(line []byte) (int, error) {
	b.Lock()
	defer b.Unlock()
	b.lines = append(b.lines, line...)
	return len(line), nil
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
