package text

import (
	"iter"
	"slices"
	"strings"
)

// Closest returns the name that word is most likely a slip for, or "" if none is near.
func Closest(word string, names iter.Seq[string]) (best string) {
	const longest = 80 // comparing costs the product of the lengths
	if len(word) > longest {
		return ""
	}
	lower := strings.ToLower(word)
	typed := []rune(lower)
	limit, partial := min(1+len(typed)/4, 3), ""
	for name := range names {
		other := strings.ToLower(name)
		if len(other) > longest {
			continue
		}
		if d := distance(typed, []rune(other), limit); d <= limit && (d < len(typed) || d == 0) {
			best, limit = name, d-1
		}
		if partial == "" && min(len(lower), len(other)) >= 3 && (strings.Contains(other, lower) || strings.HasPrefix(lower, other)) {
			partial = name
		}
	}
	if best == "" {
		return partial
	}
	return best
}

// Hint ends a message about an unknown word with the closest name, or else with a list of them.
func Hint(word string, names []string) string {
	const mostListed = 24
	if best := Closest(word, slices.Values(names)); best != "" {
		return "; did you mean " + Quote(best) + "?"
	}
	if len(names) == 0 || len(names) > mostListed {
		return ""
	}
	return "; use " + List(names, "or")
}

// List joins words as a sentence does.
func List(words []string, conjunction string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " " + conjunction + " " + words[len(words)-1]
}

// distance counts the insertions, deletions, changes and swaps of neighbours between two words.
// It may return anything above limit once that is passed.
func distance(a, b []rune, limit int) int {
	if max(len(a)-len(b), len(b)-len(a)) > limit {
		return limit + 1
	}
	older, old, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range old {
		old[j] = j
	}
	for i := range a {
		row[0] = i + 1
		for j := range b {
			change := old[j]
			if a[i] != b[j] {
				change++
			}
			row[j+1] = min(change, old[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
		older, old, row = old, row, older
	}
	return old[len(b)]
}

var spellings = strings.NewReplacer("_", "", "-", "", " ", "", "colour", "color", "centre", "center")

// Fold returns a key or a built-in word in the form that all its spellings share: letter case,
// separators and British spelling do not matter.
func Fold(word string) string { return spellings.Replace(strings.ToLower(strings.TrimSpace(word))) }
