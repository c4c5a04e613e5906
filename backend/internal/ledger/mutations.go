package ledger

import (
	"errors"
	"strings"
)

// A mutation is one version of a command that devices may send.
type mutation struct {
	name    func() string
	version int
	read    func(args []byte) (Command, error)
}

// v1 declares the first version of a mutation, whose arguments are C's JSON. Every version ever released must stay
// declared, since an outbox may have been closed for years.
func v1[C Command]() mutation {
	return mutation{(*new(C)).Name, 1, func(args []byte) (Command, error) {
		var command C
		err := readJSON(args, &command)
		if strict, is := any(&command).(interface{ checkFromDevice(args []byte) error }); is && err == nil {
			err = strict.checkFromDevice(args)
		}
		return command, err
	}}
}

// ReadMutation gives the command that a device's mutation stands for. One that cannot be read gives a command that
// is refused, so that it gets a receipt like any other.
func ReadMutation(name string, version int, args []byte) Command {
	kindName, _, _ := strings.Cut(name, ".")
	if kind := KindNamed(kindName); kind != nil {
		for _, m := range kind.mutations {
			if m.version == version && m.name() == name {
				command, err := m.read(args)
				if err != nil {
					return Refused(name, whyUnreadable(err))
				}
				return command
			}
		}
	}
	return Refused(name, Refuse(UnknownMutation))
}

// ReadOffer gives the merge of one row that a device offers, or else a command that is refused.
func ReadOffer(kindName string, row []byte) Command {
	if kind := KindNamed(kindName); kind != nil {
		return kind.readOffer(row)
	}
	return Refused("merge", Refuse(UnknownMutation))
}

func (*declaration[R]) readOffer(row []byte) Command {
	var offer Merge[R]
	if err := readWhole(row, &offer); err != nil {
		return Refused("merge", whyUnreadable(err))
	}
	return offer
}

func whyUnreadable(err error) error {
	if refusal, refused := errors.AsType[*Error](err); refused {
		return refusal
	}
	return Refuse(BadRequest)
}

// Refused stands in for a command that could not be read, and is refused in its turn.
func Refused(name string, why error) Command { return unreadable{name, why} }

type unreadable struct {
	name string
	why  error
}

func (u unreadable) Name() string                                 { return u.name }
func (unreadable) Rows() []Ref                                    { return []Ref{{}} }
func (u unreadable) apply(*WorkingSet, Signature) (Effect, error) { return Effect{}, u.why }
