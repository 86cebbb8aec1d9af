package rigid

import "slices"

// The geometry of solids needs only geom.
func init() { layers = slices.Insert(layers, 1, "convex", "manifold") }
