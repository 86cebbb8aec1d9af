//go:build !amd64

package solver

func sweepRowsWide(*batch, int, *Body, *float64, float64) { panic("no AVX2") }

func sweepNormalsWide(*batch, int, *Body, *float64, float64) { panic("no AVX2") }

func sweepLeversWide(*leverBatch, int, *Body, *float64, float64) { panic("no AVX2") }

func sweepLeverNormalsWide(*leverBatch, int, *Body, *float64, float64) { panic("no AVX2") }

func sweepPinsWide(*pinBatch, int, *Body, *float64, float64) { panic("no AVX2") }

func extrapolateWide(*Body, *Body, int, float64) { panic("no AVX2") }
