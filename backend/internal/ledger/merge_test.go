package ledger

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"testing"
)

func TestD4TheLongerHistoryWinsInEitherOrder(t *testing.T) {
	older := shopWithAnEntry().edit("note", "sugar")
	newer := older.copy().edit("amountPaise", Paise(700)).strike()
	for _, phones := range [][]*shop{{older, newer}, {newer, older}} {
		server := newShop()
		for _, phone := range phones {
			server.merge(t, phone)
		}
		if got := server.Entries[sale]; !reflect.DeepEqual(got, newer.Entries[sale]) {
			t.Errorf("got %+v", got)
		}
	}
}

func TestADivergedEditLosesInTheOpenAndIsReportedEachTime(t *testing.T) {
	server := shopWithAnEntry()
	phone := server.copy().edit("customerId", baldev)
	server.edit("note", "first")
	want := []Loss{{phone.base(), EditConflict}}
	for range 2 {
		if lost := server.merge(t, phone); !reflect.DeepEqual(lost, want) {
			t.Errorf("lost %v, want %v", lost, want)
		}
	}
	entry := server.Entries[sale]
	if entry.CustomerID != asha || len(entry.History) != 2 || entry.History[1].Lost["customerId"] != baldev {
		t.Errorf("got %+v", entry)
	}
	if _, err := server.Apply(EditEntry{sale, "", Values{"customerId": baldev}}, signed(phone.base())); CodeOf(err) != EditConflict {
		t.Errorf("the same edit, sent from the outbox, gave %v", err)
	}
}

func TestADivergedDeletionBeatsAnEditFromEitherSide(t *testing.T) {
	edited, struck := shopWithAnEntry().edit("note", "late"), shopWithAnEntry().strike()
	if server := edited.copy(); len(server.merge(t, struck)) != 0 || !server.Entries[sale].Deleted {
		t.Errorf("the offered deletion left %+v", server.Entries[sale])
	}
	if lost := struck.merge(t, edited); len(lost) != 1 || lost[0].Code != EntryDeleted || !struck.Entries[sale].Deleted {
		t.Errorf("the offered edit lost %v and left %+v", lost, struck.Entries[sale])
	}
}

func TestDivergedCustomersMergeByFieldAndKeepTheLoser(t *testing.T) {
	server := shopWithAnEntry()
	phone := server.copy().must(EditCustomer{asha, Values{"phone": "9000000002"}})
	server.must(EditCustomer{asha, Values{"phone": "9000000001", "address": "Ward 4"}}).merge(t, phone)
	got := server.Customers[asha]
	if got.Phone != "9000000002" || got.Address != "Ward 4" || got.History[1].Old["phone"] != "9000000001" {
		t.Errorf("got %+v", got)
	}
}

func TestAnotherAccountsProfileBringsNeitherItsPlanNorItsPicture(t *testing.T) {
	old := newShop().must(EditProfile{Values{"plan": "free", "about": "Open 7 to 10", "profileImage": "/pictures/old"}})
	server := newShop().must(EditProfile{Values{"plan": "premium"}})
	server.merge(t, old)
	if got := server.Profile; got.Plan != "premium" || got.ProfileImage != "" || got.About != "Open 7 to 10" {
		t.Errorf("got %+v", got)
	}
}

func TestAnOfferIsCheckedLikeAnyWrite(t *testing.T) {
	for want, spoil := range map[Code]func(*Entry){
		BadAmount:        func(e *Entry) { e.AmountPaise = -1 },
		BadDate:          func(e *Entry) { e.CreatedAt = "yesterday" },
		BadHistory:       func(e *Entry) { e.History[0].Old = Values{"note": "a\x00"} },
		IDClash:          func(e *Entry) { e.AmountPaise++ },
		CustomerNotFound: func(e *Entry) { e.ID, e.CustomerID = id(9), id(8) },
	} {
		offered := shopWithAnEntry().edit("note", "sugar").Entries[sale]
		spoil(&offered)
		if _, err := shopWithAnEntry().do(MergeEntry{offered}); CodeOf(err) != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAnyMergeKeepsEveryChangeAndIsNoNewsTheSecondTime(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		origin := shopWithAnEntry()
		books := []*shop{origin.copy(), origin.copy(), origin.copy()}
		for step := range 25 {
			s, other := books[random.IntN(3)], books[random.IntN(3)]
			text := fmt.Sprint(step)
			commands := []Command{
				EditEntry{sale, s.base(), Values{"note": text}},
				EditEntry{sale, s.base(), Values{"customerId": []string{asha, baldev, ""}[step%3]}},
				DeleteEntry{sale, text},
				RestoreEntry{sale, s.base()},
				EditCustomer{asha, Values{"phone": text, "archived": step%2 == 0}},
			}
			if pick := random.IntN(8); pick < len(commands) {
				_, _ = s.do(commands[pick]) // an edit of a deleted entry is refused, which is fine here
				continue
			}
			before := s.copy()
			s.merge(t, other)
			once := s.copy()
			s.merge(t, other)
			for _, source := range []*shop{before, other} {
				if !s.Entries[sale].History.contains(source.Entries[sale].History) ||
					!s.Customers[asha].History.contains(source.Customers[asha].History) {
					t.Fatalf("seed %d, step %d: a change is gone", seed, step)
				}
			}
			if !reflect.DeepEqual(s, once) {
				t.Fatalf("seed %d, step %d: the second merge changed the book", seed, step)
			}
			if err := entryMerger.checkSameOrigin(origin.Entries[sale], s.Entries[sale]); err != nil {
				t.Fatalf("seed %d, step %d: the history no longer leads back to the start", seed, step)
			}
		}
	}
}
