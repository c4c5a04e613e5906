package api

import (
	"encoding/base64"
	"fmt"
	"strings"
	"testing"
	"time"

	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/calendar"
)

func (r reply) shows(texts ...string) reply {
	r.t.Helper()
	for _, text := range texts {
		if !strings.Contains(r.body, text) {
			r.t.Errorf("%s: no %s in %s", r.route, text, r.body)
		}
	}
	return r
}

func (r reply) hides(texts ...string) reply {
	r.t.Helper()
	for _, text := range texts {
		if strings.Contains(r.body, text) {
			r.t.Errorf("%s: %s is in %s", r.route, text, r.body)
		}
	}
	return r
}

func (c client) linkFor(customerID string) string {
	return c.call("PUT /links/" + customerID).want(200).text("url")
}

func (c client) linkWithNotesFor(customerID string) string {
	c.linkFor(customerID)
	return c.call("PUT /links/"+customerID+"/notes", obj{"shown": true}).want(200).has(obj{"showsNotes": true}).text("url")
}

func TestALinkShowsNoNoteUntilTheOwnerTurnsThatOnForIt(t *testing.T) {
	t.Parallel()
	owner := newSite(t).owner()
	asha, ravi := owner.addCustomer("Asha"), owner.addCustomer("Ravi")
	ashas, ravis := "GET "+owner.linkFor(asha), "GET "+owner.linkFor(ravi)
	for _, customer := range []string{asha, ravi} {
		owner.addEntry(obj{"customerId": customer, "note": "slow to pay"}).want(201)
	}
	number := owner.issue(saleTo(asha, "Rice")).text("number")
	owner.visitor().fetch(ashas).want(200).shows("₹5", number).hides("slow to pay")
	owner.call("GET /auth/me").has(obj{"noteReaders.#": 0})

	owner.call("PUT /links/"+asha+"/notes", obj{}).want(400)
	owner.linkWithNotesFor(asha)
	owner.visitor().fetch(ashas).shows("slow to pay")
	owner.visitor().fetch(ravis).want(200).hides("slow to pay")
	owner.call("GET /auth/me").has(obj{"noteReaders": "[" + asha + "]"})
	owner.call("PUT /links/"+asha+"/notes", obj{"shown": false}).has(obj{"showsNotes": false})
	owner.visitor().fetch(ashas).want(200).hides("slow to pay")

	owner.linkWithNotesFor(asha)
	owner.call("DELETE /links/" + asha).want(200)
	owner.visitor().fetch("GET " + owner.linkFor(asha)).want(200).hides("slow to pay")
}

func TestALinkShowsOneCustomersAccountAndNothingElse(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	owner := s.owner()
	asha, other := owner.addCustomer("Asha"), owner.addCustomer("private neighbour")
	owner.call("PUT /profile/update", obj{"businessName": "A & B", "upiId": "ab@examplebank"}).want(200)
	owner.addEntry(obj{"customerId": other, "note": "private note"}).want(201)
	owner.addEntry(obj{"customerId": asha, "amount": 1234767.5, "date": "2026-04-02", "note": "Atta"}).want(201)
	owner.addEntry(obj{"customerId": asha, "amount": 200, "date": "2026-04-03", "type": "income"}).want(201)
	slip := owner.addEntry(obj{"customerId": asha, "note": "private slip"}).text("id")
	owner.call("DELETE /ledger/transactions/"+slip, obj{"reason": "private reason"}).want(200)

	link := owner.linkWithNotesFor(asha)
	page := s.visitor().fetch("GET "+link).want(200).hides("private ", "<script", owner.email, asha).
		shows("Asha", "Atta", "2 Apr 2026", "<td>₹12,34,767.50</td>", "<td>₹12,34,567.50</td>", "₹2,000",
			`href="upi://pay?pa=ab@examplebank&amp;pn=A%20%26%20B&amp;am=1234567.50&amp;cu=INR&amp;tr=`)
	for header, want := range map[string]string{
		"Cache-Control": "no-store", "X-Robots-Tag": "noindex", "Referrer-Policy": "no-referrer", "Content-Security-Policy": "default-src 'none'",
	} {
		if got := page.header.Get(header); !strings.HasPrefix(got, want) {
			t.Errorf("%s is %q", header, got)
		}
	}
	if len(page.body) > 12<<10 {
		t.Errorf("the page is %d bytes", len(page.body))
	}

	owner.call("PUT /customers/customers/"+asha, obj{"language": "pa"}).want(200)
	owner.addEntry(obj{"customerId": asha, "amount": 1234600, "type": "income"}).want(201)
	s.visitor().fetch("GET "+link).shows(`lang="pa"`, "2 ਅਪ੍ਰੈਲ 2026", `ਤੁਹਾਡੇ ਜਮ੍ਹਾਂ</p><p class="sum received">₹32.50`).hides("upi://")
	s.log.Lock()
	defer s.log.Unlock()
	reply{t: t, route: "the log", body: string(s.log.lines)}.shows("/s/*token").hides(link[len(link)-20:])
}

func TestALinksQRAsksForWhatAReminderWould(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.setClock(time.Date(2026, 4, 16, 6, 0, 0, 0, time.UTC))
	owner := s.owner()
	owner.call("PUT /profile/update", obj{"upiId": "ab@examplebank"}).want(200)
	asha := owner.addCustomer("Asha")
	owner.addEntry(obj{"customerId": asha, "amount": 1000, "date": "2026-03-01"}).want(201)
	owner.addEntry(obj{"customerId": asha, "amount": 2000, "date": "2026-03-18"}).want(201)
	page := "GET " + owner.linkWithNotesFor(asha)
	s.visitor().fetch(page).shows("am=3000&").hides("not due")
	owner.call("PUT /customers/customers/"+asha, obj{"creditDays": 30}).want(200)
	s.visitor().fetch(page).shows("am=1000&", `"sum given">₹3,000`, "Another ₹2,000 is not due yet")
	asked, all, _ := strings.Cut(s.visitor().fetch(page).body, "Or pay all ₹3,000")
	reply{t: t, route: "what is asked", body: asked}.shows("am=1000&").hides("am=3000&", "saved picture")
	reply{t: t, route: "the whole balance", body: all}.shows("am=3000&", "data:image/png", "saved picture")
	s.setClock(time.Date(2026, 4, 17, 6, 0, 0, 0, time.UTC))
	s.visitor().fetch(page).shows("am=3000&").hides("not due", "pay all")

	// Rent that was paid on its own day is not asked for again out of this month's purchases.
	tenant := owner.addCustomer("Bina")
	owner.order(tenant, obj{"quantity": 1, "unitPrice": 3000, "dayOfMonth": 1})
	owner.addEntry(obj{"customerId": tenant, "amount": 500, "date": "2026-03-10"}).want(201)
	owner.addEntry(obj{"customerId": tenant, "amount": 180, "date": "2026-04-05"}).want(201)
	owner.deliver("2026-04-01").has(obj{"added": 1})
	page = "GET " + owner.linkWithNotesFor(tenant)
	s.visitor().fetch(page).shows("am=3500&")
	s.setClock(time.Date(2026, 4, 17, 7, 0, 0, 0, time.UTC))
	owner.addEntry(obj{"customerId": tenant, "type": "income", "amount": 3000, "date": "2026-04-01"}).want(201)
	s.visitor().fetch(page).shows("am=500&", "Another ₹180 is not due yet")
}

func TestANameOrANoteStaysTextOnTheLinksPage(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	owner, markup := s.owner(), `"></title><b x='%s'>&am=1`
	owner.call("PUT /profile/update", obj{"businessName": markup, "address": markup, "phone": markup, "upiId": "ab@examplebank"}).want(200)
	asha := owner.addCustomer(markup)
	owner.addEntry(obj{"customerId": asha, "note": markup}).want(201)
	s.visitor().fetch("GET "+owner.linkWithNotesFor(asha)).want(200).hides("<b ", "am=1\"", "%!").
		shows("<small>&#34;&gt;&lt;/title&gt;&lt;b x=&#39;%s&#39;&gt;&amp;am=1</small>", "%3E%26am%3D1&amp;am=5&amp;cu=INR")
}

func TestALinksPageHasTheShopsNumberInDigitsThatAnyoneReads(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	owner := s.owner()
	owner.call("PUT /profile/update", obj{"phone": "௯௦௦௦௦ ௧௧௧௧௧"}).want(200)
	s.visitor().fetch("GET " + owner.linkFor(owner.addCustomer("Asha"))).want(200).shows("90000 11111")
}

func TestALinkStaysTheSameUntilItIsRevokedAndAMistypedOneLeadsNowhere(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	owner := s.owner()
	asha := owner.addCustomer("Asha")
	owner.call("GET /links/" + asha).want(200).has(obj{"url": ""})
	link := owner.linkFor(asha)
	owner.call("PUT /links/" + asha).has(obj{"url": link, "invitation": "Harjit: you can see your account at any time here:"})

	token, err := base64.RawURLEncoding.DecodeString(strings.TrimPrefix(link, "/s/"))
	must(t, err)
	token[len(token)-1]++
	gone := s.visitor().fetch("GET /s/").want(404).shows("This link does not work").body
	wantGone := func(path string) {
		if s.visitor().fetch("GET "+path).want(404).body != gone {
			t.Errorf("%s can be told from a link that never was", path)
		}
	}
	for _, path := range []string{link[:len(link)-1], link + "A", "/s/" + base64.RawURLEncoding.EncodeToString(token), "/s/" + asha} {
		wantGone(path)
	}
	owner.call("DELETE /links/" + asha).want(200).has(obj{"url": ""})
	s.visitor().fetch("GET " + owner.linkFor(asha)).want(200).shows("Settled")
	wantGone(link)
}

func TestALongAccountIsShownAPageAtATimeWithItsRunningBalance(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	owner := s.owner()
	asha := owner.addCustomer("Asha")
	for i := range 51 {
		owner.addEntry(obj{"customerId": asha, "note": fmt.Sprint("sale ", i+1, ".")}).want(201)
	}
	link := "GET " + owner.linkWithNotesFor(asha)
	s.visitor().fetch(link+"?page=-1").shows("sale 51.", "sale 2.", "<td>₹255</td>", "<td>₹10</td>", "?page=2#entries", `id="entries"`).hides("sale 1.", "Newer")
	s.visitor().fetch(link+"?page=2").shows("sale 1.", "<td>₹5</td>", "?page=1#entries").hides("sale 2.", "Older")
	s.visitor().fetch(link + "?page=99999999999999999999").want(200).hides("sale")
	// Where a page begins is remembered only until the account changes.
	owner.addEntry(obj{"customerId": asha}).want(201)
	s.visitor().fetch(link+"?page=2").shows("sale 2.", "sale 1.", "<td>₹10</td>", "<td>₹5</td>").hides("sale 3.")
}

func TestADeviceWithNoTokenStopsALinkThatARollbackBroughtBack(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	owner := s.owner()
	asha := owner.addCustomer("Asha")
	link := "GET " + owner.linkFor(asha)
	_, err := s.pool.Exec(t.Context(), `CREATE TABLE snapshot AS TABLE customer_links`)
	must(t, err)
	owner.call("DELETE /links/" + asha).want(200)
	listed := owner.call("GET /auth/revocations").has(obj{"#": 1})
	if listed.header.Get("X-Revocation-Stamp") == "" {
		t.Error("the reply has no stamp")
	}

	_, err = s.pool.Exec(t.Context(), `INSERT INTO customer_links TABLE snapshot; DELETE FROM revocations; DELETE FROM sign_ins`)
	must(t, err)
	s.visitor().fetch(link).want(200)
	s.visitor().call("POST /auth/revocations", obj{"notes": []string{listed.text("0")}}).want(200)
	s.visitor().fetch(link).want(404)
}

func TestALinkKeepsTheFiguresAfterUrduWordsInOrder(t *testing.T) {
	t.Parallel()
	owner := newSite(t).owner()
	asha := owner.addCustomer("Asha")
	order := obj{"customerId": asha, "name": "دودھ", "unit": "بڑی بوتل", "quantity": 2, "unitPrice": 60, "startDate": "2024-01-01"}
	owner.call("POST /standing-orders", order).want(201)
	for _, date := range []string{"2024-01-01", "2024-01-02"} {
		owner.call("POST /deliveries", obj{"date": date}).want(200)
	}
	owner.visitor().fetch("GET " + owner.linkFor(asha)).want(200).shows("2 days × 2 <bdi>بڑی بوتل</bdi> × ₹60")
}

func TestALinkFoldsEachMonthOfDeliveriesWholeOnOnePage(t *testing.T) {
	t.Parallel()
	owner := newSite(t).owner()
	asha := owner.addCustomer("Asha")
	var milk string
	for _, name := range []string{"Curd", "Tiffin", "Water", "Paper", "<Milk>"} {
		order := obj{"customerId": asha, "name": name, "unit": "l", "quantity": 1.5, "unitPrice": 60, "startDate": "2024-01-01"}
		milk = owner.call("POST /standing-orders", order).want(201).text("id")
	}
	for day := calendar.StartOfDate("2024-01-01"); day.Month() < time.March; day = day.AddDate(0, 0, 1) {
		owner.call("POST /deliveries", obj{"date": calendar.DateInIndia(day)}).want(200)
	}
	owner.addEntry(obj{"customerId": asha, "type": "income", "amount": 13950, "date": "2024-02-09"}).want(201)
	owner.call("DELETE /ledger/transactions/"+ledger.DeliveryID(milk, "2024-02-20"), obj{"reason": "away"}).want(200)

	link, visitor := "GET "+owner.linkFor(asha), owner.visitor()
	visitor.fetch(link).want(200).shows(
		"&lt;Milk&gt;", "28 days × 1.5 l × ₹60", "29 days × 1.5 l × ₹60", "1–29 Feb 2024", "<td>₹12,960</td>",
		"<td>₹4,050</td>", "Balance counts ₹4,050 delivered by then", "?question="+ledger.DeliveryID(milk, "2024-02-29"), "?page=2",
	).hides("Jan 2024", ledger.DeliveryID(milk, "2024-02-20"))
	visitor.fetch(link+"?page=2").shows("31 days × 1.5 l × ₹60", "<td>₹13,950</td>", "<td>₹2,790</td>").hides("Feb 2024", "?page=3")
	visitor.fetch(link + "?page=3").want(200).hides("days ×")
}
