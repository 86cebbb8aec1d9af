package rigid

import (
	"errors"
	"fmt"
)

// ErrNotFound is returned for a handle that is zero, or whose object has been removed.
var ErrNotFound = errors.New("no such object in this world")

// FieldError reports a value that a definition cannot have.
type FieldError struct {
	Field   string // as in the Go struct, such as "Radius" or "Parts[2].Mass"
	Problem string // such as "must be above 0, not -1"
}

func (e *FieldError) Error() string { return e.Field + " " + e.Problem }

// DivergedError reports a run that has left the finite numbers. The world cannot go on.
type DivergedError struct {
	Body BodyID
	Name string
	Time float64
	Cure string // what is likely to help
}

func (e *DivergedError) Error() string {
	return fmt.Sprintf("the motion of body %q left the finite numbers at time %.6g s: %s", e.Name, e.Time, e.Cure)
}
