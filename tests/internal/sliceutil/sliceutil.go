// Package sliceutil picks from a list, which the package slices can only do in place and by the opposite test.
package sliceutil

// Filter returns a new list of the items that pass a test. It is nil if none do.
func Filter[Item any](items []Item, passes func(Item) bool) (kept []Item) {
	for _, item := range items {
		if passes(item) {
			kept = append(kept, item)
		}
	}
	return kept
}
