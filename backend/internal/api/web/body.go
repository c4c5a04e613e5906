package web

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"unicode/utf8"

	json "github.com/go-json-experiment/json/v1"

	"bahi/backend/internal/ledger"
	"bahi/backend/internal/ledger/bounds"
	"bahi/backend/internal/ledger/money"
	"bahi/backend/internal/ledger/refusal"
	"bahi/backend/internal/ledger/rules"
)

// Receive lets read take the body, up to a limit. A body that says it is larger is refused unread.
// It gives up the request's slot, which a slow sender must not hold.
func (r *Request) Receive(limit int64, read func(io.Reader) ([]byte, error)) ([]byte, error) {
	if r.HTTP.Request.ContentLength > limit {
		return nil, refusal.New(refusal.TooLarge)
	}
	r.ReleaseSlot()
	r.Timeout.Stop()
	defer r.ResetTimeout()
	data, err := read(http.MaxBytesReader(nil, r.HTTP.Request.Body, limit))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, refusal.New(refusal.TooLarge)
	}
	if err != nil && refusal.CodeOf(err) == "" {
		return nil, refusal.New(refusal.BadRequest)
	}
	return data, err
}

// JSONBody gives the body unparsed, once the request has its slot back.
func (r *Request) JSONBody() ([]byte, error) {
	limit := bounds.MaxJSONBytes
	if r.isAnonymous() {
		limit = SmallBody
	}
	body, err := r.Receive(limit, r.readWithinLimit)
	if err != nil {
		return nil, err
	}
	return body, r.AcquireSlot(r.slots)
}

// readWithinLimit waits for memory before it reads more than a small body. One of unknown length counts as the largest.
func (r *Request) readWithinLimit(body io.Reader) ([]byte, error) {
	start, err := io.ReadAll(io.LimitReader(body, SmallBody+1))
	if err != nil || len(start) <= SmallBody {
		return start, err
	}
	size := r.HTTP.Request.ContentLength
	if size < 0 {
		size = bounds.MaxJSONBytes
	}
	if err := r.Hold(r.limits.bodyBytes, size); err != nil {
		return nil, err
	}
	r.Timeout.Stop()
	whole := bytes.NewBuffer(append(make([]byte, 0, size+bytes.MinRead), start...))
	_, err = whole.ReadFrom(body)
	return whole.Bytes(), err
}

// Bind reads a JSON object, whose names match in any case. Others are ignored, so a record that was read can be sent back.
func (r *Request) Bind(into any) error {
	body, err := r.JSONBody()
	if err != nil {
		return err
	}
	// The decoder would quietly swap bad bytes for U+FFFD.
	if !utf8.Valid(body) {
		return refusal.New(refusal.BadText)
	}
	if !bytes.HasPrefix(bytes.TrimSpace(body), []byte("{")) {
		return refusal.New(refusal.BadRequest)
	}
	err = json.Unmarshal(body, into)
	if wrongType, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return refusal.OfField(refusal.BadValue, wrongType.Field)
	}
	if err != nil {
		return refusal.New(refusal.BadRequest)
	}
	return nil
}

// Form is a JSON object whose values are left for the ledger's rules to judge.
type Form map[string]json.RawMessage

// Form is Bind for an object of any members.
func (r *Request) Form() (Form, error) {
	var fields Form
	err := r.Bind(&fields)
	return fields, err
}

// Values gives those of the named fields that were sent.
func (f Form) Values(names ...string) ledger.Values {
	values := ledger.Values{}
	for _, name := range names {
		if _, sent := f[name]; sent {
			values[name] = f.Value(name)
		}
	}
	return values
}

// Value is "" when absent or null, and nil, which every rule refuses, when neither text nor a boolean.
func (f Form) Value(name string) any {
	var text string
	var flag bool
	switch {
	case f[name] == nil || json.Unmarshal(f[name], &text) == nil:
		return text
	case json.Unmarshal(f[name], &flag) == nil:
		return flag
	}
	return nil
}

// Text is nil for a field that is absent, and "" for null.
func (f Form) Text(name string) (*string, error) {
	if _, sent := f[name]; !sent {
		return nil, nil
	}
	text, isText := f.Value(name).(string)
	if !isText {
		return nil, refusal.OfField(refusal.BadValue, name)
	}
	return &text, nil
}

// NewRowForm reads a form and its row's id: the one that the caller chose, which makes a retry safe, or else a fresh one.
func (r *Request) NewRowForm() (body Form, id string, err error) {
	if body, err = r.Form(); err != nil {
		return nil, "", err
	}
	chosen, isText := body.Value("id").(string)
	if isText && chosen == "" {
		return body, ledger.NewID(), nil
	}
	id, err = ledger.ParseID("id", chosen)
	return body, id, err
}

// Digits gives a number's own text, or a string's, with the digits of any script as 0 to 9. It is "" when none was given.
func (f Form) Digits(name string) string {
	if text, isText := f.Value(name).(string); isText {
		return money.LatinDigits(text)
	}
	return string(f[name])
}

// Amount is "" when none was given.
func (f Form) Amount() (any, error) {
	text := f.Digits("amount")
	if rules.Trim(text) == "" {
		return "", nil
	}
	return rules.ParseRupees(text)
}
