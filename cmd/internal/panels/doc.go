// Package panels is the window's overlay: the bars, the inspector, the plots, the gallery and the
// gizmo. All code that uses Dear ImGui, ImPlot and ImGuizmo is here. It only shows a sandbox and
// calls its methods, so that what the user can do is tested without it.
//
// ImGui's prebuilt library does not exist for Linux on arm64. There, and under the build tag
// nopanels, [New] is nil and the window has keys and mouse alone.
package panels
