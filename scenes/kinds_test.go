package scenes

import (
	"maps"
	"reflect"
	"slices"
	"testing"

	"github.com/carom-sim/carom/scenes/internal/keys"
)

func TestEveryListOfASceneIsAKind(t *testing.T) {
	for _, k := range keys.Of(reflect.TypeFor[Scene]()).Keys {
		listed := slices.ContainsFunc(kinds, func(row kind) bool { return row.list == k.Name })
		if isList := k.Type.Kind() == reflect.Slice; listed != isList {
			t.Errorf("%s: is a list: %t; has a row in kinds: %t", k.Name, isList, listed)
		}
	}
	if !slices.IsSortedFunc(kinds, func(a, b kind) int { return int(a.phase - b.phase) }) {
		t.Error("the kinds are not in the order of their phases")
	}
}

func TestEveryChoiceOfShapeCanBeBuilt(t *testing.T) {
	l := keys.Of(reflect.TypeFor[Obstacle]())
	at, _ := l.Find("shape")
	if got, want := slices.Sorted(maps.Keys(obstacleShapes)), slices.Sorted(slices.Values(l.Keys[at].Choices)); !slices.Equal(got, want) {
		t.Errorf("obstacleShapes has %v, and the format offers %v", got, want)
	}
}
