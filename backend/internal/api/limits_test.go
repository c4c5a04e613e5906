package api

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	json "github.com/go-json-experiment/json/v1"

	"bahi/backend/internal/api/web"
	"bahi/backend/internal/await"
	"bahi/backend/internal/files"
	"bahi/backend/internal/ledger/bounds"
	"bahi/backend/internal/ledger/refusal"
	"bahi/backend/internal/testdb"
)

type crowdAnswer struct {
	StatusCode int
	Header     http.Header
}

// crowd sends the same start of a request on many connections, and gives the answers as they come.
func (c client) crowd(count int, route, rest string) <-chan crowdAnswer {
	answers := make(chan crowdAnswer, count)
	for range count {
		conn := dial(c.t, c.addr, fmt.Sprintf("%s HTTP/1.1\r\nHost: bahi\r\nAuthorization: Bearer %s\r\n%s", route, c.token, rest))
		go func() {
			response, err := http.ReadResponse(bufio.NewReader(conn), nil)
			if err != nil {
				answers <- crowdAnswer{}
				return
			}
			_ = response.Body.Close()
			answers <- crowdAnswer{response.StatusCode, response.Header}
		}()
	}
	return answers
}

func wantAnswers(t *testing.T, answers <-chan crowdAnswer, count, status int) {
	t.Helper()
	for range count {
		if got := <-answers; got.StatusCode != status || status == http.StatusTooManyRequests && got.Header.Get("Retry-After") == "" {
			t.Fatalf("got %d with %v, want %d", got.StatusCode, got.Header, status)
		}
	}
}

func (s *site) awaitExactlyBlocked(want int) {
	s.t.Helper()
	await.Until(s.t, fmt.Sprint(want, " blocked statements"), func() bool { return testdb.Blocked(s.t, s.pool) == want })
}

func TestAShopOrALinkHoldsFewConnectionsHoweverMuchItAsks(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	busy, quiet := s.owner(), s.owner()
	customer := busy.addCustomer("Asha")
	entry := busy.addEntry(obj{"customerId": customer}).want(201).text("id")
	link := busy.call("PUT /links/" + customer).want(200).text("url")
	for route, share := range map[string]struct{ open, connections int }{
		"GET /api/ledger/user": {256, 1}, "GET /api/logs/" + entry: {256, 2}, "GET " + link: {512, 1},
	} {
		lock := s.hold(`LOCK entries`) // it stands for slow work
		began := time.Now()
		answers := busy.crowd(share.open+1, route, "\r\n")
		wantAnswers(t, answers, 1, http.StatusTooManyRequests)
		s.awaitExactlyBlocked(share.connections)
		quiet.addCustomer("Bina")
		quiet.fetch("GET /readyz").want(200)
		must(t, lock.Rollback(t.Context()))
		for range share.open {
			got := <-answers
			// A slow machine may not reach the end of the queue before its wait is over.
			waitedOut := got.StatusCode == http.StatusTooManyRequests && time.Since(began) >= web.MaxWait
			if got.StatusCode != http.StatusOK && !waitedOut {
				t.Fatalf("%s got %d, want 200", route, got.StatusCode)
			}
		}
	}
}

func TestAPublicRouteTakesOnlyASmallBodyAndAStalledOneHoldsNoSlot(t *testing.T) {
	t.Parallel()
	owner := newSite(t).owner()
	wantAnswers(t, owner.crowd(3, "POST /api/auth/login", "Content-Length: 2000000\r\n\r\n{"), 3, http.StatusRequestEntityTooLarge)
	owner.call("POST /auth/login", io.MultiReader(strings.NewReader(strings.Repeat(" ", web.SmallBody+1)))).refused(413, refusal.TooLarge)
	owner.crowd(20, "POST /api/auth/login", "Content-Length: 100\r\n\r\n{")
	owner.loggedIn()
}

func TestStalledUploadsKeepNeitherAnotherShopsNorASmallSaveWaiting(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	slow, quiet := s.owner(), s.owner()
	slow.crowd(20, "POST /api/sync", "Content-Length: 2000000\r\n\r\n"+strings.Repeat(" ", 2*web.SmallBody))
	slow.crowd(16, "POST /api/profile/upload-photo", "Content-Type: multipart/form-data; boundary=b\r\nContent-Length: 9000000\r\n\r\n--b\r\n")
	slow.addEntry(nil).want(201)
	quiet.addEntry(obj{"padding": strings.Repeat(" ", 1<<20)}).want(201)
	quiet.call("POST /profile/upload-photo", photo()).want(200)
}

func TestStalledFilesInEitherDirectionKeepNoOtherFileOrSaveWaiting(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	slow, quiet, large := newTarget(s), newTarget(s), pdfSized(8<<20, "a")
	slow.putFile(large).want(200)
	slow.crowd(8, "PUT /api/files/"+files.Hash(large), "Content-Length: 9000000\r\n\r\n%PDF-")
	slow.crowd(8, "POST /api/ledger/transactions/"+slow.entry+"/attachments",
		"Content-Type: multipart/form-data; boundary=b\r\nContent-Length: 9000000\r\n\r\n--b\r\n")
	for range 3 { // more than the shop has slots to read with
		conn := dial(t, s.addr, "GET /api/files/"+files.Hash(large)+" HTTP/1.1\r\nHost: bahi\r\nAuthorization: Bearer "+slow.token+"\r\n\r\n")
		_, err := conn.Read(make([]byte, 1))
		must(t, err)
	}
	slow.addEntry(nil).want(201)
	slow.call("GET /files").want(200)
	quiet.call("GET /attachments/" + quiet.attach(quiet.entry, photo().content).want(201).text("id")).want(200)
}

func TestAFileIsStoredWhileItsShopIsLockedAndKeepsNoEntryWaiting(t *testing.T) {
	t.Parallel()
	v := newTarget(newSite(t))
	importing := v.hold(`SELECT FROM shops WHERE shop_id = $1 FOR NO KEY UPDATE`, v.shop)
	v.putFile(privatePDF).want(200)
	must(t, importing.Rollback(t.Context()))

	slowDisk := v.hold(`LOCK files`)
	answers := v.crowd(4, "PUT /api/files/"+files.Hash(privatePDF), fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(privatePDF), privatePDF))
	v.awaitExactlyBlocked(1)
	v.addEntry(nil).want(201)
	must(t, slowDisk.Rollback(t.Context()))
	wantAnswers(t, answers, 4, http.StatusOK)
}

func TestOtherShopsImportsKeepNoBackupWaiting(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	owners := []client{s.owner(), s.owner(), s.owner(), s.owner(), s.owner()}
	form, contentType := encode(csvFile("Date,Name,You Gave\n13/02/2026,Asha,5\n"))
	body, _ := io.ReadAll(form)
	lock := s.hold(`UPDATE shops SET held = held`)
	var imports []<-chan crowdAnswer
	for _, owner := range owners[1:] {
		imports = append(imports, owner.crowd(1, "POST /api/import", fmt.Sprintf("Content-Type: %s\r\nContent-Length: %d\r\n\r\n%s", contentType, len(body), body)))
	}
	s.awaitExactlyBlocked(3)
	owners[0].call("GET /backup/backup").want(200)
	must(t, lock.Rollback(t.Context()))
	for _, answers := range imports {
		wantAnswers(t, answers, 1, http.StatusOK)
	}
}

func TestAFullBookRefusesProgramsAndImportsAndCanStillBeRead(t *testing.T) {
	t.Parallel()
	owner := newSite(t).owner()
	asha := owner.addCustomer("Asha")
	_, err := owner.pool.Exec(t.Context(), `UPDATE shops SET stored_bytes = 2::bigint << 30`)
	must(t, err)
	owner.addEntry(nil).refused(403, refusal.BookFull)
	owner.call("POST /cheques", chequeFrom(asha)).refused(403, refusal.BookFull)
	owner.call("POST /import", csvFile("Date,Name,You Gave\n13/02/2026,Asha,5\n")).refused(403, refusal.BookFull)
	owner.call("GET /ledger/user").has(obj{"#": 0})
	owner.call("GET /backup/backup").want(200)
}

func TestAnInvoicesLinesAreCountedBeforeTheyAreDecoded(t *testing.T) {
	lines := func(count int) json.RawMessage {
		return json.RawMessage("[" + strings.Repeat("{},", count-1) + "null]")
	}
	if hasTooManyLines(lines(bounds.MaxInvoiceLines)) || !hasTooManyLines(lines(bounds.MaxInvoiceLines+1)) {
		t.Error("the limit is misplaced")
	}
	endless := document{Form: web.Form{"lines": lines(100_000)}, line: -1, fault: new(error)}
	if allocations := testing.AllocsPerRun(1, func() { endless.lines() }); allocations > 2000 || refusal.CodeOf(*endless.fault) != refusal.BadLines {
		t.Errorf("%v, after %v allocations", *endless.fault, allocations)
	}
}
