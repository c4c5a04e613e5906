package openapi

import (
	"fmt"

	json "github.com/go-json-experiment/json/v1"
	"github.com/goccy/go-yaml"
)

// object is a JSON object that keeps its order, since people read the document too.
type object struct {
	names  []string
	values map[string]any
}

func objectFrom(mapping yaml.MapSlice) *object {
	o := &object{}
	for _, item := range mapping {
		o.set(fmt.Sprint(item.Key), valueFrom(item.Value))
	}
	return o
}

func valueFrom(value any) any {
	switch value := value.(type) {
	case yaml.MapSlice:
		return objectFrom(value)
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = valueFrom(item)
		}
		return items
	}
	return value
}

func (o *object) set(name string, value any) *object {
	if o.values == nil {
		o.values = map[string]any{}
	}
	if _, held := o.values[name]; !held {
		o.names = append(o.names, name)
	}
	o.values[name] = value
	return o
}

// at follows a path of names, making the objects that are missing.
func (o *object) at(path ...string) *object {
	for _, name := range path {
		if o.values[name] == nil {
			o.set(name, &object{})
		}
		o = o.values[name].(*object)
	}
	return o
}

// merge refuses a value that both have, since one subject would silently replace another's.
func (o *object) merge(other *object) error {
	for _, name := range other.names {
		ours, ourObject := o.values[name].(*object)
		theirs, theirObject := other.values[name].(*object)
		switch {
		case o.values[name] == nil:
			o.set(name, other.values[name])
		case !ourObject || !theirObject:
			return fmt.Errorf("%s is given twice", name)
		default:
			if err := ours.merge(theirs); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		}
	}
	return nil
}

func (o *object) MarshalJSON() ([]byte, error) {
	text := []byte("{")
	for i, name := range o.names {
		member, err := json.Marshal(map[string]any{name: o.values[name]})
		if err != nil {
			return nil, err
		}
		if i > 0 {
			text = append(text, ',')
		}
		text = append(text, member[1:len(member)-1]...)
	}
	return append(text, '}'), nil
}
