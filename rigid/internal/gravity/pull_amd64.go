package gravity

//go:noescape
func pullWide(points *[3][4]float64, sources *Mass, count int, softening2 float64, pulls *[4][4]float64)
