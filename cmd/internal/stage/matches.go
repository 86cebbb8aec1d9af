package stage

import "slices"

func matches(patterns []string, name string) bool { return slices.Contains(patterns, name) }
