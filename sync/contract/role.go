package contract

import (
	"database/sql/driver"
	"fmt"
	"slices"
)

// Role is what a member may do in a shop. Each allows all that the ones before it do, so roles compare with < and >.
// The zero Role allows nothing. In JSON and in the database a role is its name.
type Role int8

// The roles, from the least to the most.
const (
	Viewer Role = iota + 1
	Helper
	Manager
	Owner
)

var roleNames = []string{"", "viewer", "helper", "manager", "owner"}

// RoleNamed gives the zero Role for a name that is no role's.
func RoleNamed(name string) Role { return Role(max(0, slices.Index(roleNames, name))) }

func (r Role) String() string { return roleNames[r] }

// MarshalText implements encoding.TextMarshaler.
func (r Role) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (r *Role) UnmarshalText(name []byte) error {
	if *r = RoleNamed(string(name)); *r == 0 && len(name) > 0 {
		return fmt.Errorf("%q is not a role", name)
	}
	return nil
}

// Value implements driver.Valuer.
func (r Role) Value() (driver.Value, error) { return r.String(), nil }

// Scan implements sql.Scanner. Null is the zero Role.
func (r *Role) Scan(value any) error {
	name, _ := value.(string)
	return r.UnmarshalText([]byte(name))
}
