package touch

// Row is a lasting contact, with the forces that it last bore. They are the warm start of
// its next solve.
type Row struct {
	Pair
	Status   Status
	Face     bool    // on a face of an obstacle
	Sticking bool    // friction is static
	Settled  bool    // it has landed, and has since borne a load and not been hit
	Withheld float32 // the forces below are a warm start; those borne were more by this share of them
	Normal   vec
	Gap      float64

	Force    float64 // on A, along the normal
	Friction vec
	Torque   vec // of rolling and spin resistance
}

// Status says whether a row holds its pair.
type Status uint8

const (
	Holding  Status = iota
	Bouncing        // too fast to hold: impacts keep the pair apart, and the row serves only the repair
	GaveWay         // a driven obstacle asked the impossible of it, and the body is crushed
)

// Holds reports whether the solver gives the row a force.
func (r *Row) Holds() bool { return r.Status == Holding }

// Forget drops the warm start.
func (r *Row) Forget() { r.Force, r.Friction, r.Torque = 0, vec{}, vec{} }

// BorneRatio returns the forces that the row bore, over those that it keeps.
func (r *Row) BorneRatio() float64 { return 1 + float64(r.Withheld) }
