// The forms of solids, as in package render.
const int MESH = 0, BOX = 1, CAPSULE = 2, CYLINDER = 3, CONE = 4;
