package rigid

// The tuned constants of the step. Lengths are shares of r, the smaller radius of a pair, and times
// are counts of h, the length of a substep, so that they hold at any scale. docs/physics.md explains
// how they fit together.

// Subdivision.
const (
	maxPhase        = 0.25    // ω·h and γ·h for springs, drag, orbits and driven obstacles
	maxLinkPhase    = 0.5     // ω·h of a link's sideways vibration under tension
	maxLinkSwing    = 0.125   // radians that a link or its arm turns in a substep
	maxFineTurn     = 0.025   // radians that a ball rolls round a hollow, where the error mounts up and...
	fewBodies       = 16      // ...a world this small can afford to avoid it
	maxSnap         = 1e-3    // of its length: how far a link is overrun in the substep in which it snaps taut
	maxSnapDivision = 64      // that substep is at least h over this
	maxDragDivision = 8       // substeps that drag may ask for; a sphere's stiffer drag is taken exponentially
	maxCrowdFall    = 0.01    // g·h² in a crowd, in mean radii: finer grains need shorter substeps
	maxDivision     = 1 << 16 // substeps in a step
	calmSteps       = 2400    // the count falls only after this many steps: one that flickers feeds energy in
	burstDivision   = 64      // a count this high that contacts asked for...
	burstSteps      = 8       // ...may fall after this many steps
	maxCoastTurn    = 0.025   // radians in one implicit step of free rotation
)

// Neighbour lists.
const (
	minSkin         = 0.2  // for a body at rest; at most 1 unless it is all but alone
	crowdSkin       = 0.3  // the most for a body in a crowd, where lists are long
	skinSteps       = 8    // a skin lasts about this many steps of the body's flight
	skinLead        = 0.4  // the share of the skin by which its centre lies ahead of a moving body
	listMargin      = 0.03 // lists hold pairs this far from touching
	tightenInterval = 2    // substeps between looks for skins that have become too wide
	fewNeighbors    = 8    // with no more than these, a fast body doubles its skin
	manyNeighbors   = 32   // with more than these, it halves it again
	lookAhead       = 64   // steps for which a prediction may stand
)

// Lasting contact.
const (
	keepGap         = 0.1   // a contact that bore a load lasts until its gap is this wide
	crowdGap        = 0.005 // pairs this close in a crowd are solved even if they are not closing
	overlapping     = 1e-6  // a pair this deep is eased apart even if nothing presses it
	elasticDivisor  = 64    // lowers the threshold for e = 1 and μ = 0, where it is the only loss
	placedShare     = 1e-6  // of g·h: bodies placed touching with less relative speed start at rest
	stickingShare   = 1e-3  // of the threshold: a contact that slips slower has static friction
	sliverShare     = 0.25  // forces found over less of a substep than this are scaled down for the next
	crowdRows       = 16    // contacts between bodies that make an island a crowd
	crowdClosing    = 0.002 // so does a pair that closes by this much in a substep
	maxGroup        = 32    // bodies in an island that is solved again after each impact
	maxLinkage      = 256   // the same, if it is mostly held together by rods and ropes
	minSweeps       = 8     // of the solver, in the largest islands
	sweepWork       = 4000  // smaller islands get this many rows' worth of sweeps, until they converge
	linkSweepWork   = 20000 // the same with rods or ropes, which pass forces along far
	maxBalance      = 0.5   // the most by which all the forces of a large crowd are scaled after its sweeps
	maxWedging      = 1000  // the most that a contact's force is remembered as, in sums of the net forces on its island
	lockedWedge     = 30    // a driven obstacle that pushes with this many of those tears a link, or crushes the body
	wildGuess       = 0.1   // last forces that would speed a body up by this much in a substep, beyond doubling, are dropped
	unevenMasses    = 100   // a crowd whose masses differ by more than this is solved again...
	maxSinking      = 1e-4  // ...while a loaded pair sinks or parts this far in a substep...
	maxResolves     = 5     // ...up to this many times, each with twice the sweeps
	repairSweeps    = 4     // of the repair, in the largest islands
	precisePasses   = 3     // solves that bring curved contacts to their true end
	calmSpeed       = 0.25  // of g·h, and of the ignored speed: slower bodies in a crowd skip looking for impacts with each other
	calmInterval    = 4     // and look for new contacts with each other only once in this many substeps
	crowdSlop       = 0.002 // overlap left in a crowd, so that its contacts do not flicker
	maxRepair       = 0.05  // the most that the repair moves a body in a substep
	reportedOverlap = 0.01  // World.Overlaps leaves out shallower ones
)

// Impacts.
const (
	touchGap    = 1e-12 // a pair this close touches
	maxDip      = 1e-7  // how far a pair that touches at no speed may sink before it is looked at again
	maxAdvances = 100   // of one search for an impact; it goes on from there later
	maxIgnored  = 0.02  // how far a touch that is ignored as too slow could sink in a substep
	wallShare   = 0.25  // of that, on an obstacle, where a sphere that sinks is easily seen
	seamShare   = 1e-4  // a supported body that meets an obstacle at a smaller angle is crossing a seam
	increments  = 32    // of the normal impulse, in an off-centre impact with friction
)

// The budget of impacts, which ends inelastic collapse. Each lossy impact strains a body by 1 − e².
const (
	jamStrain    = 8        // in one substep; the body's cluster is then solved at once
	minStrain    = 1.0 / 16 // of an impact that loses next to nothing, or is slow and pressed
	wedgedGap    = 1e-7     // a body that hits again within this distance...
	wedgedHits   = 100_000  // ...this many times in a row is wedged
	maxHits      = 1 << 22  // so is one with this many impacts in a substep
	costlyHits   = 1024     // what one of a compound counts as, or one on a driven obstacle, which can speed them up without end
	maxCluster   = 64       // bodies
	clusterGap   = 0.02     // between bodies of a cluster
	crushedAfter = 32       // jams in one substep; then no velocity can free it, and it has no more impacts
	crushedAgain = 2        // the same, in the substep after it was crushed
)

// Sleep.
const (
	sleepSpeed   = 0.05 // of g·h, in a crowd
	sleepSteps   = 60
	stirFactor   = 4    // a neighbour at this many times that speed wakes a sleeper
	wakeShare    = 0.5  // so does this change in the force of a contact
	restSpeed    = 1e-9 // of g·h: a lone body this slow is at rest to rounding
	restingSteps = 8
)

// chunkSize is how many bodies a thread takes at a time.
const chunkSize = 256

// largest bounds every length and speed, so that their squares stay finite.
const largest = 1e100

const epsilon = 0x1p-52
