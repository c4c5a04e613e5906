package phone

import (
	"testing"

	"bahi/sync/contract/contracttest"
)

func TestTheFirstIndianMobileOfAFieldIsTextedHoweverItIsWritten(t *testing.T) {
	for _, c := range contracttest.Read[[]struct{ Field, Alert string }](t, "phones.json") {
		if got := IndianMobile(c.Field); got != c.Alert {
			t.Errorf("%q gives %q, want %q", c.Field, got, c.Alert)
		}
	}
}
