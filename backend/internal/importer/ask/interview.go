package ask

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"bahi/backend/internal/ledger"
)

// MaxQuestions is enough to show at once. More are asked when these have been answered.
const MaxQuestions = 50

// ErrOpen ends an import that has questions open.
var ErrOpen = errors.New("the owner must answer first")

// Interview puts questions to the answers that came with a file, and keeps one for each cause.
type Interview struct {
	// answers is by a question's id, or by its kind for every question of that kind.
	answers map[string]string
	// byCause has the choice that was made for the first row with a cause, which holds for the rest.
	byCause map[string]string
	quiet   bool

	open, settled []*Question
	Notices       []Notice
	Proofs        []Proof
}

// Notice counts the rows that had something odd which is no reason to stop, and names the first.
type Notice struct {
	Kind  string `json:"kind"`
	Count int    `json:"count"`
	Sheet string `json:"sheet,omitempty"`
	Row   int    `json:"row"`
}

// Proof counts the figures of one kind that a file states and its rows were held to: "closing", "total" or "running".
type Proof struct {
	Kind     string `json:"kind"`
	Agreed   int    `json:"agreed"`
	Differed int    `json:"differed"`
}

// New starts an interview.
func New(answers map[string]string) *Interview {
	return &Interview{answers: answers, byCause: map[string]string{}, Notices: []Notice{}, Proofs: []Proof{}}
}

// Quiet is for another pass through the same rows. It gives the same answers, and keeps no questions.
func (iv *Interview) Quiet() *Interview {
	quiet := New(iv.answers)
	quiet.quiet = true
	return quiet
}

// Ask gives "" for a question that is still open.
func (iv *Interview) Ask(q Question) string { return iv.Assume(q, "") }

// Assume takes the usual answer unless the owner has given another.
func (iv *Interview) Assume(q Question, usual string) string {
	if q.ID = cmp.Or(q.ID, q.Kind); iv.answers[q.Kind] == OneByOne {
		q.Cause = ""
	}
	if own := iv.answers[q.ID]; q.offers(own) && iv.byCause[q.cause()] == "" {
		iv.byCause[q.cause()] = own
	}
	q.Answer = usual
	for _, answer := range []string{iv.answers[q.ID], iv.byCause[q.cause()], iv.answers[q.Kind]} {
		if q.offers(answer) {
			q.Answer = answer
			break
		}
		if typed, is := strings.CutPrefix(answer, Typed); is && q.Accept != nil && ledger.Trim(typed) != "" && q.Accept(ledger.Trim(typed)) {
			q.Answer, q.Cause = answer, ""
			break
		}
	}
	switch {
	case iv.quiet:
	case q.Answer == "":
		iv.open = keep(iv.open, q)
	default:
		iv.settled = keep(iv.settled, q)
	}
	return q.Answer
}

func (q Question) offers(answer string) bool {
	return slices.ContainsFunc(q.Choices, func(c Choice) bool { return c.Value == answer })
}

// keep counts a question with the earlier one that has its cause and its answer.
func keep(questions []*Question, q Question) []*Question {
	for _, kept := range questions {
		if kept.cause() != q.cause() || kept.Answer != q.Answer {
			continue
		}
		kept.Count, kept.Divisible = kept.Count+1, kept.Divisible || kept.ID != q.ID
		for _, choice := range q.Choices {
			if at := slices.IndexFunc(kept.Choices, func(c Choice) bool { return c.Value == choice.Value }); at >= 0 {
				kept.Choices[at].add(choice)
			}
		}
		return questions
	}
	if len(questions) == MaxQuestions {
		return questions
	}
	first := q
	first.Count, first.Typed, first.Choices = max(q.Count, 1), q.Accept != nil, append([]Choice{}, q.Choices...)
	return append(questions, &first)
}

// Stop ends the import over something that no answer can mend.
func (iv *Interview) Stop(q Question) error {
	iv.Ask(q)
	return ErrOpen
}

// Open counts the questions that have no answer.
func (iv *Interview) Open() int { return len(iv.open) }

// Done gives ErrOpen unless every question has an answer.
func (iv *Interview) Done() error {
	if len(iv.open) > 0 {
		return ErrOpen
	}
	return nil
}

// Questions gives the open ones first.
func (iv *Interview) Questions() []Question {
	questions := []Question{}
	for _, q := range slices.Concat(iv.open, iv.settled) {
		questions = append(questions, q.worded())
	}
	return questions
}

// Note adds to a notice.
func (iv *Interview) Note(kind string, at Cell) {
	i := slices.IndexFunc(iv.Notices, func(n Notice) bool { return n.Kind == kind })
	if i < 0 {
		i, iv.Notices = len(iv.Notices), append(iv.Notices, Notice{Kind: kind, Sheet: at.Sheet, Row: at.Row})
	}
	iv.Notices[i].Count++
}

// Prove counts stated figures that agreed with the rows, and those that did not.
func (iv *Interview) Prove(kind string, agreed, differed int) {
	i := slices.IndexFunc(iv.Proofs, func(p Proof) bool { return p.Kind == kind })
	if i < 0 {
		i, iv.Proofs = len(iv.Proofs), append(iv.Proofs, Proof{Kind: kind})
	}
	iv.Proofs[i].Agreed += agreed
	iv.Proofs[i].Differed += differed
}
