package scenes

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// named yields the origin and the name of every item that has one, and the stem of its default name.
func (s *Scene) named(yield func(origin Origin, name *string, stem string)) {
	for origin, item := range s.items {
		if name, stem := item.naming(); name != nil {
			yield(origin, name, stem)
		}
	}
}

// nameItems calls each unnamed item by its kind and index, as in body-2, or the next that is free.
func (s *Scene) nameItems() {
	var taken map[string]bool
	s.named(func(origin Origin, name *string, noun string) {
		if *name != "" {
			return
		}
		if taken == nil {
			taken = map[string]bool{}
			s.named(func(_ Origin, name *string, _ string) { taken[*name] = true })
		}
		*name = memberName(noun, origin.Index)
		for taken[*name] {
			*name += "b"
		}
	})
}

func memberName(crowd string, index int) string {
	var buffer [64]byte
	return string(strconv.AppendInt(append(append(buffer[:0], crowd...), '-'), int64(index), 10))
}

// splitMember undoes memberName.
func splitMember(name string) (crowd string, index int, ok bool) {
	dash := strings.LastIndexByte(name, '-')
	if dash < 0 || dash+2 < len(name) && name[dash+1] == '0' || strings.HasPrefix(name[dash+1:], "+") {
		return "", 0, false
	}
	index, err := strconv.Atoi(name[dash+1:])
	return name[:dash], index, err == nil
}

// Matches reports whether patterns pick the body with a name, as in [Display.Bodies]: it is one of
// them, or belongs to a fill or an emitter that is, or fits one with * and ?. No patterns pick all.
func Matches(patterns []string, name string) bool {
	crowd, _, isMember := splitMember(name)
	return len(patterns) == 0 || slices.ContainsFunc(patterns, func(pattern string) bool {
		if pattern == name || isMember && pattern == crowd {
			return true
		}
		matched, _ := filepath.Match(pattern, name)
		return matched
	})
}
