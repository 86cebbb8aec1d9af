package solver

//go:noescape
func sweepRowsWide(batches *batch, count int, bodies *Body, changes *float64, weight float64)

//go:noescape
func sweepNormalsWide(batches *batch, count int, bodies *Body, changes *float64, weight float64)

//go:noescape
func sweepLeversWide(batches *leverBatch, count int, bodies *Body, changes *float64, weight float64)

//go:noescape
func sweepLeverNormalsWide(batches *leverBatch, count int, bodies *Body, changes *float64, weight float64)

//go:noescape
func sweepPinsWide(batches *pinBatch, count int, bodies *Body, changes *float64, weight float64)

//go:noescape
func extrapolateWide(bodies, last *Body, count int, weight float64)
