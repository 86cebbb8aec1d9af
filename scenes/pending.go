package scenes

import (
	"errors"
	"io"

	"github.com/carom-sim/carom/rigid"
	"github.com/go-gl/mathgl/mgl64"
)

var errPending = errors.New("scenes: not written yet")

type place struct{}

// New returns an empty scene with every default.
func New() *Scene {
	return &Scene{Version: 1, Duration: 10, Gravity: mgl64.Vec3{0, -9.81, 0}, Step: 1.0 / 240, Integrator: "verlet", Tolerance: 1e-12,
		Camera: Camera{FOV: 35, at: place{}}, Display: Display{Studio: "light", Grid: true, VectorScale: 1, ColorBy: "none"}}
}

// Load is Open and then Document.Scene. Each override is path=value, as --set takes it.
func Load(name string, overrides ...string) (*Scene, error) { return nil, errPending }

// Problem is a mistake or a warning, with its place.
type Problem struct {
	File         string
	Line, Column int // from 1; 0 if unknown
	Message      string
}

// String returns file:line:column: message.
func (p Problem) String() string { return p.Message }

// Error is the type of every error that bad input causes. It lists the mistakes, one on a line.
type Error struct {
	Problems []Problem // the first 20
	More     int       // how many others
}

func (e *Error) Error() string { return "" }

// Instance is a built scene. TagOf gives the look and origin of each thing in World or a clone of it.
type Instance struct {
	Scene *Scene
	World *rigid.World
}

// Build makes a world at time 0. It reads the scene's meshes and data files.
func (s *Scene) Build() (*Instance, error) { return nil, errPending }

// Warnings lists likely mistakes. Call it before the first step.
func (in *Instance) Warnings() []Problem { return nil }

// FindBody returns the body with a name. It takes time in line with the number of bodies.
func FindBody(world *rigid.World, name string) (rigid.BodyID, bool) { return rigid.BodyID{}, false }

// Capture returns world (in.World, or a clone of it) as a scene whose time starts at 0.
func (in *Instance) Capture(world *rigid.World) (*Scene, error) { return nil, errPending }

// Write writes the scene as YAML, with file names relative to the folder dir.
func (s *Scene) Write(w io.Writer, dir string) error { return errPending }

// BodyDef returns the definition of b with the scene's materials, and a Tag with its look and no origin.
func (s *Scene) BodyDef(b Body) (rigid.BodyDef, error) { return rigid.BodyDef{}, errPending }

// ObstacleDef is like BodyDef, for an obstacle.
func (s *Scene) ObstacleDef(o Obstacle) (rigid.ObstacleDef, error) {
	return rigid.ObstacleDef{}, errPending
}

// Settings returns the laws of the scene's world.
func (s *Scene) Settings() (rigid.Settings, error) { return rigid.Settings{}, errPending }

// CaptureBody returns a body of a world as it is now, as an item of a scene.
func CaptureBody(world *rigid.World, id rigid.BodyID) (Body, error) { return Body{}, errPending }

// CaptureObstacle returns an obstacle of a world, as an item of a scene whose time starts now.
func CaptureObstacle(world *rigid.World, id rigid.ObstacleID) (Obstacle, error) {
	return Obstacle{}, errPending
}

// Material returns the material that ref stands for; the zero ref gives wood.
func (s *Scene) Material(ref MaterialRef) (Material, bool) { return Material{}, false }

// MaterialNames lists the built-in materials and then the scene's own.
func (s *Scene) MaterialNames() []string { return nil }

// Files lists the paths of the meshes and data files that the scene reads.
func (s *Scene) Files() []string { return nil }

// Builtin describes an embedded scene. Open and Load take its Name.
type Builtin struct {
	Name        string `json:"name"`
	Title       string `json:"title"`
	Topic       string `json:"topic"`
	Description string `json:"description"`
}

// Builtins lists the embedded scenes, by topic.
func Builtins() []Builtin { return nil }

// Schema returns the JSON Schema of the format.
func Schema() []byte { return nil }

// Field describes one key of a scene or of an item, for an inspector.
type Field struct {
	Key, Doc string
	Unit     string   // for showing, such as "m/s²"
	Min, Max float64  // ±Inf where there is no bound
	AboveMin bool     // Min itself is not allowed
	Choices  []string // the words that a string or []string may hold
	// Value is a copy of the struct's field: a float64, int, bool, string, Finish, mgl64.Vec3, Orientation,
	// Inertia, MaterialRef, a pointer (nil if left out) such as *Color or *float64, a struct or a slice.
	Value any
}

// Fields lists the keys of a Scene, Body, Obstacle or any other struct of the format, or of a
// pointer to one, leaving out those that do not go with its shape or pattern.
func Fields(item any) []Field { return nil }

// Document is the text of a scene. It never changes: each edit returns a new Document, so undo is
// keeping the old one. Edits keep comments, blank lines and order.
//
// A path is keys joined by dots, with an item of a list picked by index or by name:
// "gravity", "bodies[2].position", "bodies.cue.velocity[0]", "materials.felt.friction".
// A value is anything that a Field holds, or a whole item such as a Body (keys at their default
// are left out), or YAML text as a Raw.
type Document struct{}

// Raw is a value as a user would type it in a file, such as "5 cm" or "[0, $gap, 0]".
type Raw string

// Open reads a file, or else the built-in scene of that name. It does not check the text.
func Open(name string) (*Document, error) { return nil, errPending }

// NewDocument makes a document of text. path is where it is or would be kept, and may be empty.
func NewDocument(path string, text []byte) (*Document, error) { return nil, errPending }

// Path returns the document's file, which is empty for a built-in or unsaved one.
func (d *Document) Path() string { return "" }

// Name returns the file or the name of the built-in scene.
func (d *Document) Name() string { return "" }

// Bytes returns the text to save, as UTF-8.
func (d *Document) Bytes() []byte { return nil }

// MoveTo returns the document as it would be kept at path, with its file names still right.
func (d *Document) MoveTo(path string) (*Document, error) { return nil, errPending }

// Scene reads and checks the text.
func (d *Document) Scene(overrides ...string) (*Scene, error) { return nil, errPending }

// Set sets the value at path, adding keys as needed. A nil pointer removes the key.
func (d *Document) Set(path string, value any) (*Document, error) { return nil, errPending }

// Remove takes out a key or an item of a list. It is no error if a key is not there.
func (d *Document) Remove(path string) (*Document, error) { return nil, errPending }

// Append adds an item to the end of the list at path, making the list if need be.
func (d *Document) Append(path string, item any) (*Document, error) { return nil, errPending }

// Duplicate copies the item at path to the end of its list, with a new name.
func (d *Document) Duplicate(path, name string) (*Document, error) { return nil, errPending }

// Expand writes out every item with a for in the list at path.
func (d *Document) Expand(path string) (*Document, error) { return nil, errPending }
