// Package render draws spheres, and what surrounds them, with OpenGL 4.1.
//
// A [Frame] is plain data: a [Camera], things in world coordinates, and an [Overlay] of text and
// plots. A [Renderer] turns it into a picture, which it shows in a window or reads into an image.
// The package knows nothing of physics or scene files.
//
// Positions are float64 and are taken relative to the camera before they reach the GPU, so a
// picture is equally right for a grain of sand and for a planet far from the origin. Y is up.
// Colours are sRGB. Pixel coordinates start at the top left.
//
// Renderer needs cgo. The rest of the package, such as the camera, builds without it.
package render
