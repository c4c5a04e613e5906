// Package ask holds what an import says to the owner: its questions, its notices, and what it proved.
package ask

import (
	"cmp"
	"fmt"

	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/money"
)

// Answers that several questions share.
const (
	Add      = "add"
	Skip     = "skip"
	Given    = "given"
	Received = "received"
	Nobody   = "nobody"
	// Typed begins an answer that the owner typed.
	Typed = "text:"
	// OneByOne is an answer to a kind of question. It asks about each row or customer apart.
	OneByOne = "each"
)

// Rupees is an amount that JSON shows in rupees.
type Rupees money.Paise

// MarshalJSON implements json.Marshaler.
func (r Rupees) MarshalJSON() ([]byte, error) { return []byte(money.Paise(r).Decimal()), nil }

// Cell is a place in a file, and what it holds.
type Cell struct {
	Sheet string `json:"sheet,omitempty"`
	Row   int    `json:"row,omitempty"`
	Value string `json:"value,omitempty"`
}

// About starts a question about a cell. Its cause is shared by every cell of that column that raises the same kind.
func (c Cell) About(kind string, column int) Question {
	return Question{
		ID: fmt.Sprintf("%s:%s:%d:%d", kind, c.Sheet, c.Row, column), Cause: fmt.Sprintf("%s:%s:%d", kind, c.Sheet, column), Kind: kind, Cell: c,
	}
}

// Question is something that the file leaves open. The app words it from its kind and its details, which are those
// of the first row with its cause.
type Question struct {
	ID      string `json:"id"`
	Kind    string `json:"kind"`
	Message string `json:"message"`
	// Cause is the same for all that one answer settles. It is the id unless it is set.
	Cause string `json:"-"`
	// Count is how many rows or customers have the cause, and Divisible says that they can be asked about one by one.
	Count     int  `json:"count"`
	Divisible bool `json:"divisible,omitempty"`

	Cell
	Column string `json:"column,omitempty"`
	// Other is a second value, which disagrees with the first.
	Other string `json:"other,omitempty"`
	Name  string `json:"name,omitempty"`
	// InFile is a figure that the file states, and Found is the one that it was compared with.
	InFile *Rupees `json:"inFile,omitempty"`
	Found  *Rupees `json:"found,omitempty"`

	Choices []Choice `json:"choices"`
	// Accept is set where the answer may also be typed, and tells whether a text will do.
	Accept func(string) bool `json:"-"`
	Typed  bool              `json:"typed,omitempty"`
	// Answer is the owner's answer, or what was assumed.
	Answer string `json:"answer,omitempty"`
}

// Offering gives the question with its choices.
func (q Question) Offering(choices ...Choice) Question {
	q.Choices = choices
	return q
}

// Comparing gives the question with a figure of the file's, and the one that it should have been.
func (q Question) Comparing(inFile, found money.Paise) Question {
	q.InFile, q.Found = new(Rupees(inFile)), new(Rupees(found))
	return q
}

func (q Question) cause() string { return cmp.Or(q.Cause, q.ID) }

// Choice is one answer to a question. Only those that come from the file or the book have a label.
type Choice struct {
	Value string `json:"value"`
	Label string `json:"label,omitempty"`
	// Adds is what the answer puts into the book, and Leaves the balances that it ends with, for all that have the cause.
	Adds   *Entries  `json:"adds,omitempty"`
	Leaves *Balances `json:"leaves,omitempty"`
}

// Entries is what some entries come to.
type Entries struct {
	Given    Rupees `json:"given"`
	Received Rupees `json:"received"`
}

// Balances is what some balances come to.
type Balances struct {
	ToCollect Rupees `json:"toCollect"`
	ToPay     Rupees `json:"toPay"`
}

// Plain gives choices that change no amount.
func Plain(values ...string) []Choice {
	choices := make([]Choice, len(values))
	for i, value := range values {
		choices[i].Value = value
	}
	return choices
}

// Adds is a choice that makes entries. Above zero a due is given.
func Adds(value string, dues ...money.Paise) Choice {
	given, received := sides(dues)
	return Choice{Value: value, Adds: &Entries{given, received}}
}

// Leaves is a choice that ends in balances. Above zero a due is to collect.
func Leaves(value string, dues ...money.Paise) Choice {
	toCollect, toPay := sides(dues)
	return Choice{Value: value, Leaves: &Balances{toCollect, toPay}}
}

// EitherWay gives the choices for an amount whose direction is in doubt.
func EitherWay(amount money.Paise) []Choice {
	return []Choice{Adds(Given, amount), Adds(Received, -amount), Adds(Skip)}
}

func sides(dues []money.Paise) (above, below Rupees) {
	for _, due := range dues {
		above, below = above+Rupees(max(due, 0)), below+Rupees(max(-due, 0))
	}
	return above, below
}

func (c Choice) add(more Choice) {
	if c.Adds != nil && more.Adds != nil {
		*c.Adds = Entries{c.Adds.Given + more.Adds.Given, c.Adds.Received + more.Adds.Received}
	}
	if c.Leaves != nil && more.Leaves != nil {
		*c.Leaves = Balances{c.Leaves.ToCollect + more.Leaves.ToCollect, c.Leaves.ToPay + more.Leaves.ToPay}
	}
}

// Shorten bounds a text that is shown back to the owner.
func Shorten(text string) string {
	if letters := []rune(text); len(letters) > ledger.MaxName {
		return string(letters[:ledger.MaxName-1]) + "…"
	}
	return text
}
