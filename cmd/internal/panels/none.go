//go:build nopanels || (linux && arm64)

package panels

import "github.com/carom-sim/carom/cmd/internal/window"

// New is nil, as this build has no panels.
var New func(*window.Window) (window.Overlay, error)

// Included reports whether this build has panels.
const Included = false
