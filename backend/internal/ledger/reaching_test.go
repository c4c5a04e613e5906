package ledger

import "testing"

func TestOnlyAnIndianMobileIsTextedHoweverItIsWritten(t *testing.T) {
	for phone, want := range map[string]string{
		"90000 00001": "+919000000001", "+91-90000-00001": "+919000000001", "09000000001": "+919000000001",
		"0091 9000000001": "+919000000001", "९००००००००१": "+919000000001", "੯੦੦੦੦੦੦੦੦੧": "+919000000001",
		"9123456789": "+919123456789", "+9123456789": "", "+1 202 555 0100": "", "+65 6000 0001": "",
		"0161 2000001": "", "9000000001, 9000000002": "", "": "",
	} {
		if got := IndianMobile(phone); got != want {
			t.Errorf("%q gives %q, want %q", phone, got, want)
		}
	}
}
