// Package scenes reads, checks, builds and writes carom's scene files.
//
// Data flows one way. [Load] reads a file or a built-in scene into a [Scene], and [Scene.Build]
// makes an [Instance], whose World is ready to step. [Instance.Capture] turns a running world
// back into a Scene. A [Document] is a scene's text, which can be edited with its comments and
// layout kept. docs/scenes.md is the reference of the format.
//
// The struct tags of Scene and its parts drive reading, checking, writing, [Schema] and [Fields]:
//
//	key      the name in a file
//	doc      one sentence for users
//	unit     the SI unit of a number; other units of the same kind are converted
//	range    the interval that a number lies in, such as (0,) or [0,1]
//	choices  the words that a text may be
//	default  the value of a key that is left out, as YAML
//	only     the shapes or patterns that the key goes with
//	required the key cannot be left out
//	verbatim the text is a formula, in which $name is kept
//
// The package needs no cgo.
package scenes
