package api

import (
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	json "github.com/go-json-experiment/json/v1"

	"bahi/backend/internal/api/web"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/refusal"
)

var hiddenField = regexp.MustCompile(`<input type="hidden" name="(\w+)" value="([^"]*)">`)

// formWith gives what a browser would send of the page's form.
func (r reply) formWith(message string) url.Values {
	r.t.Helper()
	form := url.Values{"message": {message}}
	for _, field := range hiddenField.FindAllStringSubmatch(r.body, -1) {
		form.Set(field[1], field[2])
	}
	if !form.Has("seen") {
		r.t.Fatalf("%s has no form: %s", r.route, r.body)
	}
	return form
}

// linked is a shop with one customer, who has a link and owes ₹2,090.
type linked struct {
	client
	asha, entry, link string
}

func newLinked(t *testing.T) linked {
	t.Helper()
	s := newSite(t)
	s.setClock(time.Date(2026, 12, 25, 6, 0, 0, 0, time.UTC))
	v := linked{client: s.owner()}
	v.asha = v.addCustomer("Asha")
	v.entry = v.addEntry(obj{"customerId": v.asha, "amount": 2090, "date": "2026-12-20"}).want(201).text("id")
	v.link = v.linkFor(v.asha)
	return v
}

func (v linked) page(query ...any) reply {
	v.t.Helper()
	return v.visitor().fetch("GET " + v.link + fmt.Sprint(query...)).want(200)
}

func (v linked) post(form url.Values) reply {
	v.t.Helper()
	return v.visitor().fetch("POST "+v.link, form.Encode())
}

func (v linked) agree() { v.t.Helper(); v.post(v.page().formWith("")).want(303) }

func (v linked) ask(message string) reply {
	v.t.Helper()
	return v.post(v.page("?question=", v.entry).formWith(message))
}

func (c client) rowsOf(kind string) []obj {
	var pulled struct{ Rows map[string][]obj }
	must(c.t, json.Unmarshal([]byte(c.exchange(obj{"kinds": []string{kind}}).body), &pulled))
	return pulled.Rows[kind]
}

func (c client) wantRemarks(count int) []obj {
	c.t.Helper()
	rows := c.rowsOf("remark")
	if len(rows) != count {
		c.t.Fatalf("the book has %d remarks, want %d: %v", len(rows), count, rows)
	}
	return rows
}

func (c client) sendMutation(name string, args obj) reply {
	c.t.Helper()
	return c.exchange(obj{"mutations": []obj{{"id": ledger.NewID(), "name": name, "v": 1, "args": args}}})
}

const agreed, changedSince = "Agreed ₹2,090 on 25 Dec 2026.", "An earlier entry has changed since."

func TestAnAgreementIsRecordedOnceByAPostAloneAndChangesNoMoney(t *testing.T) {
	t.Parallel()
	v := newLinked(t)
	form := v.page().shows("This is right", "Question this entry").formWith("")
	// As a chat app's preview, or a browser's prefetch, might.
	v.page("?", form.Encode())
	v.page("?question=", v.entry)
	v.visitor().fetch("HEAD " + v.link).want(200)
	v.wantRemarks(0)

	var taps sync.WaitGroup
	for range 4 {
		taps.Go(func() {
			if got := v.post(form); got.status != 303 || got.header.Get("Location") != v.link {
				t.Errorf("a tap got %d %v", got.status, got.header)
			}
		})
	}
	taps.Wait()
	v.wantRemarks(1)
	v.page().shows(agreed).hides("This is right", changedSince)
	v.call("GET /ledger/user").has(obj{"#": 1, "0.amount": 2090})
	v.call("GET /activity?customerId=" + v.asha).has(obj{"0.source": "link", "0.actor": "", "0.remark.seenPaise": 209000, "0.remark.date": "2026-12-25"})

	v.addEntry(obj{"customerId": v.asha}).want(201)
	v.page().shows(agreed, "This is right").hides(changedSince)
	for _, words := range []string{"that nothing was due", "Agreed ₹2,095 in your favour"} {
		v.addEntry(obj{"customerId": v.asha, "type": "income", "amount": 2095}).want(201)
		v.agree()
		v.page().shows(words)
	}
}

func TestNobodyAgreesToAFigureOrADateThatTheyDidNotSee(t *testing.T) {
	t.Parallel()
	v := newLinked(t)
	edit := func(fields obj) func() {
		return func() {
			v.sendMutation("entry.edit", obj{"id": v.entry, "fields": fields, "seen": obj{}}).has(obj{"receipts.0.outcome": "applied"})
		}
	}
	for name, change := range map[string]func(){
		"a new entry": func() { v.addEntry(obj{"customerId": v.asha}).want(201) },
		"an edit":     edit(obj{"amountPaise": 300000}),
		"two entries that cancel out": func() {
			v.addEntry(obj{"customerId": v.asha}).want(201)
			v.addEntry(obj{"customerId": v.asha, "type": "income"}).want(201)
		},
		"a merge": func() {
			double := v.addCustomer("Asha R")
			v.addEntry(obj{"customerId": double}).want(201)
			v.sendMutation("customer.edit", obj{"id": double, "fields": obj{"mergedInto": v.asha}})
		},
		"midnight": func() { v.ahead.Add(int64(24 * time.Hour)) },
	} {
		form := v.page().formWith("for " + name)
		change()
		v.post(form).want(409).shows("Nothing was sent", ">for "+name+"</textarea>")
	}
	question := v.page("?question=", v.entry).formWith("Too much")
	edit(obj{"amountPaise": 400000})()
	v.post(question).want(409).shows("₹4,000", ">Too much</textarea>")
	v.call("DELETE /ledger/transactions/"+v.entry, obj{"reason": "Twice"}).want(200)
	v.post(question).want(409).shows("no longer in your account").hides("Too much")
	v.post(url.Values{}).want(409)
	v.wantRemarks(0)
}

func TestAnAgreementIsMarkedWhenAnEarlierEntryChangesInTheBookAndInItsRestoredCopy(t *testing.T) {
	t.Parallel()
	v := newLinked(t)
	v.agree()
	restored := func() reply {
		other := linked{client: v.owner()}
		other.addCustomer("Someone who shifts every version")
		other.call("POST /backup/restore", upload{"backupFile", []byte(v.fetch("GET /api/backup/backup").body)}).want(200)
		other.link = other.linkFor(v.asha)
		return other.page()
	}
	restored().shows(agreed).hides(changedSince)

	double := v.addCustomer("Asha R")
	v.addEntry(obj{"customerId": double, "date": "2026-12-01"}).want(201)
	for name, change := range map[string]func(){
		"back-dated": func() { v.addEntry(obj{"customerId": v.asha, "date": "2026-12-24"}).want(201) },
		"late": func() {
			fields := obj{"customerId": v.asha, "type": "expense", "amountPaise": 100, "category": "General"}
			v.exchange(obj{"mutations": []obj{{
				"id": ledger.NewID(), "name": "entry.add", "v": 1, "at": "2026-12-25T05:00:00.000Z", "args": obj{"id": ledger.NewID(), "fields": fields},
			}}})
		},
		"merged": func() { v.sendMutation("customer.edit", obj{"id": double, "fields": obj{"mergedInto": v.asha}}) },
		"edited and put back": func() {
			for _, amount := range []int{1, 209000} {
				v.sendMutation("entry.edit", obj{"id": v.entry, "fields": obj{"amountPaise": amount}, "seen": obj{}})
			}
		},
	} {
		if change(); !strings.Contains(v.page().body, changedSince) {
			t.Fatalf("%s: the agreement is not marked", name)
		}
		restored().shows(changedSince)
		v.agree()
		v.page().hides(changedSince)
	}
}

func TestAQuestionAndItsAnswerStayTextOnThePageAndInABackup(t *testing.T) {
	t.Parallel()
	v := newLinked(t)
	v.ask(" \r\n").want(400).shows("up to 300 letters")
	v.ask("</textarea><b>" + strings.Repeat("क", 300)).want(400).shows("&lt;/textarea&gt;&lt;b&gt;कक").hides("<b>")
	v.ask("\xff").want(400)
	v.ask(strings.Repeat("a", web.SmallBody)).want(413)
	v.wantRemarks(0)

	for range 2 {
		v.ask("=1+1 <b x='{{.}}'>\r\n\u202enever").want(303)
	}
	id := v.wantRemarks(1)[0]["id"]
	v.page("?sent=1").shows("Sent to the shop", "About the entry of ₹2,090 on 20 Dec 2026", "=1&#43;1 &lt;b x=&#39;{{.}}&#39;&gt; never", "No answer yet").hides("<b ")
	v.sendMutation("remark.edit", obj{"id": id, "fields": obj{"answer": "=2+2 <i>Your son came", "handled": true}}).has(obj{"receipts.0.outcome": "applied"})
	v.page().shows("&lt;i&gt;Your son came").hides("<i>", "No answer yet")
	v.fetch("GET /api/backup/backup").shows("'=1+1 <b", `""answer"":""=2+2`).hides(",=", `,"=`)

	v.call("PUT /customers/customers/"+v.asha, obj{"language": "pa"}).want(200)
	v.ask("").want(400).shows("ਦੁਕਾਨ ਨੂੰ ਭੇਜੋ", "300 ਅੱਖਰਾਂ")
}

func TestALinkSpeaksOnlyOfItsOwnEntriesAndOnlyWhileItWorks(t *testing.T) {
	t.Parallel()
	v := newLinked(t)
	ravi := linked{client: v.client, asha: v.addCustomer("Ravi")}
	ravi.entry, ravi.link = v.addEntry(obj{"customerId": ravi.asha, "amount": 777}).text("id"), v.linkFor(ravi.asha)
	for _, id := range []string{ravi.entry, "x", ledger.NewID()} {
		v.page("?question=", id).shows("no longer in your account").hides("₹777")
	}
	ravisForm := ravi.page("?question=", ravi.entry).formWith("private words")
	v.post(ravisForm).want(409)
	v.post(ravi.page().formWith("")).want(409)
	ravi.post(ravisForm).want(303)

	v.sendMutation("customer.edit", obj{"id": ravi.asha, "fields": obj{"mergedInto": v.asha}})
	ravi.post(ravisForm).want(404)
	form := v.page().hides("private words").formWith("")
	v.call("DELETE /links/" + v.asha).want(200)
	v.post(form).want(404)
	v.wantRemarks(1)
}

func TestALinkTakesTenRemarksADayAndNoMessageWhileTwentyWait(t *testing.T) {
	t.Parallel()
	v := newLinked(t)
	for day := range 2 {
		for i := range 10 {
			v.ask(fmt.Sprint("Question ", day, i)).want(303)
		}
		v.ask("One more").want(429).shows("no more messages", ">One more</textarea>")
		v.ask(fmt.Sprint("Question ", day, 9)).want(303)
		v.ahead.Add(int64(25 * time.Hour))
	}
	v.ask("One more").want(429)
	v.agree()
	v.sendMutation("remark.edit", obj{"id": v.wantRemarks(21)[0]["id"], "fields": obj{"handled": true}})
	v.ask("One more").want(303)
}

func TestNoMemberCanAddOrAlterWhatACustomerSaid(t *testing.T) {
	t.Parallel()
	v := newLinked(t)
	v.agree()
	said := v.wantRemarks(1)[0]
	with := func(changes obj) obj { row := maps.Clone(said); maps.Copy(row, changes); return row }
	for _, role := range []ledger.Role{ledger.Helper, ledger.Manager, ledger.Owner} {
		member := v.member(role.String(), role)
		member.sendMutation("remark.add", obj{"id": ledger.NewID(), "fields": obj{"customerId": v.asha}}).has(obj{"receipts.0.code": refusal.UnknownMutation})
		member.sendMutation("remark.delete", obj{"id": said["id"]}).has(obj{"receipts.0.code": refusal.UnknownMutation})
		for field, value := range (obj{"seenPaise": 1, "note": "I agree", "date": "2026-12-31", "fingerprint": "0:00000000"}) {
			member.sendMutation("remark.edit", obj{"id": said["id"], "fields": obj{field: value}}).has(obj{"receipts.0.code": refusal.BadValue})
			step := obj{"id": ledger.NewID(), "op": "edit", "by": member.me("name"), "at": said["createdAt"], "old": obj{field: said[field]}}
			member.exchange(obj{"offer": obj{"remark": []obj{with(obj{field: value}), with(obj{field: value, "history": []obj{step}})}}}).
				has(obj{"notTaken.0.code": refusal.IDClash, "notTaken.1.code": refusal.BadHistory})
		}
		if role < ledger.Owner {
			forged := []obj{with(obj{"id": ledger.NewID()}), with(obj{"id": ledger.NewID(), "createdBy": role.String()})}
			member.exchange(obj{"offer": obj{"remark": forged}}).has(obj{"notTaken.0.code": refusal.Held, "notTaken.1.code": refusal.Held})
		}
	}
	if now := v.wantRemarks(1)[0]; !maps.Equal(now, said) {
		t.Errorf("%v became %v", said, now)
	}
}

func TestAManagersDeviceIsGivenEveryLinkAndTheyStopWhenTheManagerGoes(t *testing.T) {
	t.Parallel()
	v := newLinked(t)
	manager := v.member("Mona", ledger.Manager)
	again := "GET /links?stamp=" + manager.call("GET /links").has(obj{"urls." + v.asha: v.link}).text("stamp")
	manager.call(again).want(200).hides("urls")
	v.owner().call("GET /links").shows(`"urls":{}`)
	v.call("DELETE /staff/" + manager.me("memberId")).want(200)
	v.visitor().fetch("GET " + v.link).want(404)
	v.call(again).shows(`"urls":{}`)
}
