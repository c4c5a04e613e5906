package api

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	json "github.com/go-json-experiment/json/v1"
	"github.com/google/uuid"

	"bahi/backend/internal/book/activity"
	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/checksum"
	"bahi/backend/internal/ledger/refusal"
	"bahi/sync/contract/contracttest"
	"bahi/sync/journal"
)

// statedRoles has the least role for each route and mutation, on rows that someone else wrote. It is kept apart from the
// server's own tables, so that a role cannot be widened in one place alone.
var statedRoles = map[ledger.Role]string{
	ledger.Viewer: `
		POST /auth/logout, PUT /auth/change-password, POST /auth/recovery-code, POST /auth/email-code, POST /auth/confirm-email,
		GET /auth/devices, PUT /auth/devices/:id, DELETE /auth/devices/:id, POST /auth/device-code, PUT /auth/login-details,
		GET /auth/revocations, GET /auth/events, POST /auth/delete-account, POST /auth/switch, POST /shops, POST /shops/leave,
		POST /auth/handover-token, GET /items, GET /items/:id,
		GET /auth/me, GET /users/me, PUT /users/language, GET /staff, GET /ledger/user, GET /logs/:id, GET /customers,
		GET /customers/user, GET /customers/customers/:id, GET /logs/customer/:id, GET /invoices, GET /invoices/:id, GET /alerts,
		GET /alerts/customer/:id, GET /backup/backup, GET /imports, GET /activity, POST /sync, GET /sync/nudge, POST /sync/handover,
		GET /purchases, GET /purchases/:id,
		GET /cheques, GET /cheques/:id,
		GET /exports/review, GET /exports/pack, GET /exports/gstr1, GET /exports/tally,
		GET /ledger/transactions/:id/attachments, GET /invoices/:id/attachments, GET /attachments/:id, GET /files, GET /files/:sha256,
		POST /files/lacking, PUT /files/:sha256, GET /backup/full, POST /backup/ticket, GET /standing-orders, GET /alerts/bills`,
	ledger.Helper: `POST /ledger/add, POST /customers/add, POST /invoices, customer.add, entry.add, invoice.add, attachment.add,
		POST /purchases, purchase.add,
		POST /cheques, cheque.add,
		POST /ledger/transactions/:id/attachments, POST /invoices/:id/attachments,
		POST /deliveries, POST /standing-orders/:id/pauses, orderChange.add, orderChange.edit`,
	ledger.Manager: `
		DELETE /ledger/transactions/:id, PUT /customers/customers/:id, POST /invoices/:id/cancel, POST /invoices/:id/credit-notes,
		PUT /users/onboarding, PUT /users/update, PUT /profile/update, POST /profile/upload-photo, PUT /profile/update-profile-image,
		DELETE /profile/photo, GET /links, GET /links/:id, PUT /links/:id, PUT /links/:id/notes, PUT /links/:id/photos, DELETE /links/:id,
		POST /import, GET /import/progress, GET /imports/:id/undo, POST /imports/:id/undo, POST /alerts/bills,
		item.add, item.edit, POST /items, POST /items/import, PUT /items/:id,
		POST /purchases/:id/cancel, POST /purchases/:id/returns, purchase.cancel,
		PUT /cheques/:id, cheque.edit,
		stockCount.add, stockCount.delete,
		customer.edit, entry.edit, entry.delete, entry.restore, invoice.cancel, report.add, report.delete, profile.edit,
		attachment.delete, remark.edit, DELETE /attachments/:id,
		POST /standing-orders, PUT /standing-orders/:id, DELETE /pauses/:id, standingOrder.add, standingOrder.edit, orderChange.delete`,
	ledger.Owner: `
		PUT /users/update-plan, POST /backup/restore, POST /shops/delete, PUT /staff/:id, DELETE /staff/:id,
		GET /staff/invites, POST /staff/invites, DELETE /staff/invites/:id,
		GET /held, POST /held/:id/accept, POST /held/:id/decline, POST /held/accept, POST /held/decline`,
}

func statedRole(t *testing.T, name string) ledger.Role {
	t.Helper()
	for role, names := range statedRoles {
		if slices.ContainsFunc(strings.Split(names, ","), func(listed string) bool { return strings.TrimSpace(listed) == name }) {
			return role
		}
	}
	t.Fatalf("%s needs a role in statedRoles", name)
	return 0
}

// member is the shop's owner, or a new member of its staff.
func (c client) member(name string, role ledger.Role) client {
	if role < ledger.Owner {
		c = c.as(c.visitor().call("POST /auth/join", obj{"code": c.invite(name, role.String()).text("code"), "deviceName": "Counter"})).client
	}
	return c
}

func (c client) exchange(parts obj) reply {
	c.t.Helper()
	request := obj{"protocol": 1, "shopId": c.shopID, "kinds": ledger.KindNames()}
	if c.shopID == "" {
		request["shopId"] = c.me("shopId")
	}
	maps.Copy(request, parts)
	return c.call("POST /sync", request).want(200)
}

// offerGivenRows brings what the examples of mutations need, and none of them can add.
func (c client) offerGivenRows() {
	c.t.Helper()
	c.exchange(obj{"offer": contracttest.Read[obj](c.t, "given-rows.json")}).has(obj{"notTaken.#": 0})
}

func TestEveryRouteAndMutationHasAStatedRoleAndEveryRoleGetsThatAndNoMore(t *testing.T) {
	t.Parallel()
	for role := ledger.Viewer; role <= ledger.Owner; role++ {
		t.Run(role.String(), func(t *testing.T) {
			t.Parallel()
			s, _ := newMailingSite(t)
			walkRoutes(s, role)
			walkFiles(s, role)
			walkChanges(s, role)
		})
	}
	t.Run("removed", func(t *testing.T) {
		t.Parallel()
		v := newSite(t).owner()
		removed := v.member("Raju", ledger.Manager)
		v.call("DELETE /staff/" + removed.me("memberId")).want(200)
		sent := contracttest.Read[[]obj](t, "mutations.json")
		removed.call(handoverRoute, obj{"nonce": "n", "shopId": v.me("shopId"), "mutations": sent, "last": true}).want(200).
			has(obj{"nonce": "n", "received.#": len(sent), "erase": true})
		v.call("GET /held").has(obj{"#": len(sent), "0.by": "Raju", "0.device": "Counter", "0.cause": "handover"})
	})
}

func (s *site) signedInRoutes() (names []string) {
	router, err := newRouter(s.options)
	must(s.t, err)
	for _, route := range router.Routes() {
		if name := route.Method + " " + route.Path; !slices.Contains(publicRoutes, name) {
			names = append(names, strings.Replace(name, " /api", " ", 1))
		}
	}
	slices.Sort(names)
	return names
}

func walkRoutes(s *site, role ledger.Role) {
	var v target
	var member client
	var probes map[string]probe
	for _, name := range s.signedInRoutes() {
		// Some calls end the sign-in, or the shop.
		if member.site == nil || member.call("GET /auth/me").status != 200 {
			v = newTarget(s).withFiles().withPeople()
			member, probes = v.member("Raju", role), probesOf(v)
		}
		p := probes[strings.Replace(name, " ", " /api", 1)]
		call := routeParameter.ReplaceAllLiteralString(name, p.id) + p.query
		// An owner cannot leave, and only a sign-in that has ended can be told to erase.
		if role >= statedRole(s.t, name) && name != handoverRoute && (name != "POST /shops/leave" || role < ledger.Owner) {
			// Earlier calls have changed the book, and staff have no password, so it need not succeed.
			if got := member.call(call, p.body); got.status == 401 || got.status == 403 || got.status >= 500 {
				s.t.Errorf("%s: %d %s", name, got.status, got.body)
			}
			continue
		}
		before := v.state()
		if member.call(call, p.body).refused(403, refusal.NotAllowed); v.state() != before {
			s.t.Errorf("%s was refused, but changed the shop", name)
		}
	}
}

// walkFiles goes behind the routes of import and restore, since the write path must not rely on them.
func walkFiles(s *site, role ledger.Role) {
	member := s.owner().member("Raju", role)
	me := member.call("GET /auth/me")
	for source, route := range map[journal.Source]string{journal.FromImport: "POST /import", journal.FromRestore: "POST /backup/restore"} {
		actor := journal.Actor{ShopID: uuid.MustParse(me.text("shopId")), UserID: uuid.MustParse(me.text("memberId")), Role: role, Source: source}
		_, err := s.options.Book.Do(s.t.Context(), actor, ledger.AddCustomer{ID: ledger.NewID(), Fields: ledger.Values{"name": "Bina"}})
		if isRefused := refusal.CodeOf(err) == refusal.NotAllowed; isRefused != (role < statedRole(s.t, route)) {
			s.t.Errorf("a customer by %s: %v", source, err)
		}
	}
	if role >= statedRole(s.t, "POST /import") {
		member.call("POST /import", csvFile("Name,Balance\nAsha,5")).want(200)
		member.call("GET /activity").has(obj{"0.source": "import", "0.actor": me.text("name")})
	}
}

// walkChanges sends each mutation, and offers the rows that it made to shops that lack them, as after a lost database.
func walkChanges(s *site, role ledger.Role) {
	sentTo, sender := newWatchedShop(s, "Raju", role)
	offeredTo, offerer := newWatchedShop(s, "Raju", role)
	forgedTo, forger := newWatchedShop(s, "Mona", role)
	changes := contracttest.Read[[]obj](s.t, "mutations.json")
	var roles []ledger.Role
	for _, change := range changes {
		roles = append(roles, statedRole(s.t, change["name"].(string)))
	}
	for field, value := range map[string]string{"upiId": "raju@bank", "name": "Harjit Singh"} {
		changes = append(changes, obj{"id": ledger.NewID(), "name": "profile.edit", "v": 1, "args": obj{"fields": obj{field: value}}})
		roles = append(roles, ledger.Owner)
	}
	for i, change := range changes {
		if change["name"] == "remark.edit" {
			for _, owner := range []*watchedShop{sentTo, offeredTo, forgedTo} {
				owner.offerGivenRows()
				owner.isChanged()
			}
		}
		s.ahead.Add(int64(ledger.CorrectionTime + time.Minute))
		sentTo.holdsIf(role < roles[i], change, func() { sender.exchange(obj{"mutations": []obj{change}}) })
		var copied struct{ Rows obj }
		must(s.t, json.Unmarshal([]byte(sender.exchange(nil).body), &copied))
		offeredTo.holdsIf(role < roles[i], change, func() { offerer.exchange(obj{"offer": copied.Rows}) })
		forgedTo.holdsIf(role < ledger.Owner, change, func() { forger.exchange(obj{"offer": copied.Rows}) })
	}
	if role < ledger.Owner {
		events, _, err := s.options.Book.Shop(uuid.MustParse(sender.me("shopId"))).
			Activity().Page(s.t.Context(), activity.Filter{Actor: "Raju", Device: "Counter"}, "", maxEvents)
		must(s.t, err)
		if signed := slices.DeleteFunc(events, func(e activity.Event) bool { return e.Held != nil }); len(signed) != len(changes) {
			s.t.Errorf("%d of %d changes have their sender's name and device", len(signed), len(changes))
		}
	}
}

// watchedShop is an owner's phone. It follows the book by its cursor, since a first sync costs much more.
type watchedShop struct {
	client
	cursor json.RawMessage
	sums   string
}

func newWatchedShop(s *site, name string, role ledger.Role) (_ *watchedShop, member client) {
	w := &watchedShop{client: s.owner()}
	w.shopID = w.me("shopId")
	member = w.member(name, role)
	member.shopID = w.shopID
	w.isChanged()
	return w, member
}

// isChanged tells whether the book's checksums differ from the last call's.
func (w *watchedShop) isChanged() bool {
	w.t.Helper()
	got, before := w.exchange(obj{"cursor": w.cursor, "checksums": checksum.Version}), w.sums
	var page struct{ Cursor json.RawMessage }
	must(w.t, json.Unmarshal([]byte(got.body), &page))
	w.cursor, w.sums = page.Cursor, got.text("checksums")
	return w.sums != before
}

// holdsIf requires a change to reach the owner's book at once, or else only when they accept it.
func (w *watchedShop) holdsIf(isHeld bool, change obj, send func()) {
	w.t.Helper()
	send()
	held := w.call("GET /held").want(200)
	if (held.text("#") == "1") != isHeld || w.isChanged() == isHeld {
		w.t.Fatalf("%s should be held: %t. The owner has %s", change["name"], isHeld, held.body)
	}
	if isHeld {
		if w.call("POST /held/" + held.text("0.id") + "/accept").want(200); !w.isChanged() {
			w.t.Fatalf("accepting %s changed nothing", change["name"])
		}
	}
}
