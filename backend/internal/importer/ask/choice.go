package ask

import "bahi/backend/internal/ledger/money"

// Choice is one answer to a question. Only those that come from the file or the book have a label.
type Choice struct {
	Value string `json:"value"`
	Label string `json:"label,omitempty"`
	Outcome
}

// Outcome is what an answer comes to, for all the rows that have the question's cause.
type Outcome struct {
	Adds   *Entries  `json:"adds,omitempty"`
	Leaves *Balances `json:"leaves,omitempty"`
	// About is the sum of the amounts, where their sides or their balances depend on later questions.
	About *Rupees `json:"about,omitempty"`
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
	// Each has them one by one, where the answer keeps people of one name apart.
	Each []Rupees `json:"each,omitempty"`
}

// ForFile gives choices that bear on the whole file. Their outcomes are found by reading it with each answer.
func ForFile(values ...string) []Choice {
	choices := make([]Choice, len(values))
	for i, value := range values {
		choices[i].Value = value
	}
	return choices
}

// Adds is a choice that makes entries. Above zero a due is given.
func Adds(value string, dues ...money.Paise) Choice {
	given, received := sides(dues)
	return Choice{Value: value, Outcome: Outcome{Adds: &Entries{given, received}}}
}

// Leaves is a choice that ends in balances. Above zero a due is to collect.
func Leaves(value string, dues ...money.Paise) Choice {
	toCollect, toPay := sides(dues)
	return Choice{Value: value, Outcome: Outcome{Leaves: &Balances{ToCollect: toCollect, ToPay: toPay}}}
}

// LeavesApart is Leaves for namesakes, whose total would look the same if they were one person.
func LeavesApart(value string, dues ...money.Paise) Choice {
	choice := Leaves(value, dues...)
	for _, due := range dues {
		choice.Leaves.Each = append(choice.Leaves.Each, Rupees(due))
	}
	return choice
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

func (o Outcome) add(more Outcome) {
	if o.Adds != nil && more.Adds != nil {
		*o.Adds = Entries{o.Adds.Given + more.Adds.Given, o.Adds.Received + more.Adds.Received}
	}
	if sum, next := o.Leaves, more.Leaves; sum != nil && next != nil {
		*sum = Balances{sum.ToCollect + next.ToCollect, sum.ToPay + next.ToPay, append(sum.Each, next.Each...)}
	}
}
