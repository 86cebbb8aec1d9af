version: 1
title: Every key
description: Costs $$0.
topic: Tests
seed: 7
duration: 0.25
playback:
  - {time: 0, value: 1}
  - {time: 0.1, value: 0.25}
params: {far: 3, gap: 0.3, tilt: 0.3490658503988659}
gravity: [0, -1.62, 0]
step: 0.002
integrator: rk45
tolerance: 1e-09
gravitation: {constant: 1e-06, softening: 0.001}
fluids:
  - {name: pond, density: 1000, viscosity: 0.001, drag_coefficient: 0.47, magnus: 0.3, level: -0.5, flow: [0.2777777777777778, 0, 0], color: "#008080"}
materials:
  brass: {base: steel, restitution: 0.9, friction: 0.4, static_friction: 0.6, rolling_resistance: 0.001, spin_resistance: 0.002, density: 8500, color: "#b5a642", look: metal}
  clay: {restitution: 0.1, friction: 0.5, static_friction: 0.7, rolling_resistance: 0.02, spin_resistance: 0.03, density: 1800, color: "#a0522d", look: matte}
  felt: {restitution: 0.25, friction: 0.2, static_friction: 0.2, density: 300, color: "#1d6b45", look: felt}
pairs:
  - {a: clay, b: brass, restitution: 0.2, friction: 0.3, static_friction: 0.4, rolling_resistance: 0.01, spin_resistance: 0.02}
bodies:
  - {name: ball, radius: 0.028575, mass: 0.17, material: brass, color: "#1481b8", marking: none, number: 11, position: [0, 1, 0], velocity: [1, 0, 0], orientation: {axis: [0, 0, 1], degrees: 20}, angular_velocity: [0, 3.455751918948773, 0], inertia: shell, force: [0.1, 0, 0], torque: [0, 0.0001, 0]}
  - {name: dumbbell, spheres: [{radius: 0.05, mass: 1}, {offset: [0.2, 0, 0], radius: 0.04, mass: 3}], material: {restitution: 0.5, friction: 0.1, static_friction: 0.1, density: 700}, position: [1, 1, 0], orientation: {w: 0.8, x: 0, y: 0.6, z: 0}}
  - {name: block, radius: 0.05, material: clay, position: [2, 1, 0], lock_rotation: true}
  - {name: top, radius: 0.05, mass: 1, position: [3, 1, 0], inertia: [[0.002, 0.0001, 0], [0.0001, 0.002, 0], [0, 0, 0.003]]}
  - {name: peg-0-1, radius: 0.01, position: [0, 2, 3], inertia: [1e-07, 1e-07, 1.5e-07]}
  - {name: peg-1-1, radius: 0.01, position: [-0.15, 2.15, 3], inertia: [1e-07, 1e-07, 1.5e-07]}
  - {name: peg-1-2, radius: 0.01, position: [0.15, 2.15, 3], inertia: [1e-07, 1e-07, 1.5e-07]}
obstacles:
  - {name: floor, shape: plane, position: [0, -1, 0], normal: [0, 2, 0], material: felt}
  - {name: box-1, shape: box, size: [40, 40, 40], hollow: true, hidden: true}
  - {name: box-2, shape: box, position: [0, 0, -3], orientation: {axis: [1, 0, 0], degrees: 10}, size: [1, 0.1, 1], color: "#8888ff", opacity: 0.5, velocity: [0.1, 0, 0]}
  - {name: sphere-3, shape: sphere, position: [3, 0, -3], radius: 0.3, shake: {amplitude: [0, 0.01, 0], frequency: 3, phase: 1.5707963267948966}}
  - {name: gate, shape: capsule, radius: 0.1, from: [5, 0, -3], to: [5, 1, -3], start: 0.05, until: 0.2}
  - {name: lathe-5, shape: lathe, position: [7, 0, -3], profile: [[0, 0], [0.25, 0.0625], [0.5, 0.25]], angular_velocity: [0, 1, 0]}
  - {name: mesh-6, shape: mesh, position: [9, 0, -3], file: ramp.obj, scale: 0.001}
springs:
  - {name: coil, a: ball, b: dumbbell, anchor_a: [0, 0.02, 0], anchor_b: [0, 0, 0], length: 0.9, stiffness: 5, damping: 0.1, color: "#ff0000"}
  - {name: spring-1, a: top, anchor_b: [3, 2, 0], hidden: true}
links:
  - {name: string, kind: rope, a: block, b: top, anchor_a: [0, 0.01, 0], anchor_b: [0, 0.01, 0], length: 1.5, color: "#d2b48c", start: 0.01, until: 1}
  - {name: link-1, a: peg-0-1, anchor_b: [0, 3, 3], hidden: true}
fills:
  - {name: gas, pattern: random, count: 12, region: {shape: sphere, position: [-3, 3, 0], radius: 0.8, hollow: true}, body: {radius: {min: 0.02, max: 0.04}, material: ideal, velocity: {min: [-1, 0, 0], max: [1, 0, 0]}}, thermal_speed: 0.5, random_orientation: true, gradient: {axis: radial, colors: ["#000080", "#ffd700"]}, first_index: 100}
  - {name: crystal, pattern: lattice, region: {shape: box, position: [-6, 3, 0], orientation: {axis: [0, 1, 0], degrees: 45}, size: [0.3, 0.3, 0.3]}, gap: 0.05, jitter: 0.2, palette: ["#ff0000", "#ffffff"]}
  - {name: pool, pattern: rack, count: 9, apex: [-9, 3, 0], direction: [0, 0, 1]}
  - {name: grain, pattern: file, file: grains.csv, frame: 0}
emitters:
  - {name: rain, rate: 40, count: 20, region: {shape: box, position: [0, 6, 0], size: [1, 0.2, 1]}, body: {radius: 0.01, material: {min: {restitution: 0.2, friction: 0.35, static_friction: 0.35, density: 700}, max: {restitution: 0.4, friction: 0.35, static_friction: 0.35, density: 700}}}, thermal_speed: 0.1, random_orientation: true, palette: ["#0000ff"], first_index: 5, start: 0.02, until: 0.9}
  - {name: emitter-1, region: {shape: sphere, position: [0, 8, 0], radius: 0.5}, gradient: {}}
zones:
  - {name: drain, region: {shape: box, position: [0, -0.9, 0], size: [1, 0.1, 1]}, remove: true, color: "#000000"}
  - {name: zone-1, region: {shape: sphere, position: [2, 1, 0], radius: 0.3}, hidden: true}
camera: {position: [0, 3, 12], target: [0, 1, 0], fov: 50, orthographic: true, follow: ball, keyframes: [{time: 0.2, position: [3, 3, 9], target: [1, 1, 0], fov: 30}], turntable: 6, aperture: 0.01, focus: 10}
display: {studio: dark, background: "#102030", grid: false, trails: {duration: 2, bodies: [ball]}, vectors: [velocity, forces], vector_scale: 2, bodies: [ball, gas, peg-*], labels: true, color_by: speed, center_of_mass: true, plots: [{quantity: energy}, {quantity: speed, body: ball}, {quantity: tension, body: string}], title: true, clock: true}
---
version: 1
duration: 0
materials:
  billiard: {restitution: 0.95, friction: 0.06, static_friction: 0.06, rolling_resistance: 0.002, spin_resistance: 0.004, density: 1740, color: "#f4f0e2", look: billiard}
  felt: {restitution: 0.25, friction: 0.6, static_friction: 0.7, rolling_resistance: 0.1, spin_resistance: 0.1, density: 300, color: "#1d6b45", look: felt}
  glass: {restitution: 0.95, friction: 0.4, static_friction: 0.9, rolling_resistance: 0.001, spin_resistance: 0.002, density: 2500, color: "#bfe3e0", look: glass}
  ice: {restitution: 0.7, friction: 0.03, static_friction: 0.1, rolling_resistance: 0.001, spin_resistance: 0.001, density: 917, color: "#d6ecf7", look: ice}
  ideal: {restitution: 1, friction: 0, density: 1000, color: "#3b7dd8", look: plastic}
  rubber: {restitution: 0.85, friction: 0.8, static_friction: 1, rolling_resistance: 0.02, spin_resistance: 0.04, density: 1100, color: "#d8432f", look: rubber}
  steel: {restitution: 0.9, friction: 0.4, static_friction: 0.6, rolling_resistance: 0.001, spin_resistance: 0.002, density: 7850, color: "#c4c8ce", look: metal}
  wood: {restitution: 0.6, friction: 0.35, static_friction: 0.45, rolling_resistance: 0.005, spin_resistance: 0.01, density: 700, color: "#c8935a", look: wood}
bodies:
  - {name: gas-100, radius: 0.03900989410392907, mass: 0.24866400459597227, material: ideal, color: "#f1cb07", position: [-2.303939642012865, 3.2225309712934314, 0.10544311489270233], velocity: [0.07130183357381337, 0.10371833627929467, 0.247208846744528], orientation: {w: 0.09845434760920897, x: 0.6996876420002422, y: -0.09896887987827874, z: -0.7006776048116744}}
  - {name: gas-101, radius: 0.03812682118707042, mass: 0.23215626180528057, material: ideal, color: "#8d7739", position: [-3.208878000195763, 2.8426856766168758, -0.3435790997408679], velocity: [0.2932982649550091, 0.45815152921140584, 0.12015644296879166], orientation: {w: -0.22213362319309826, x: -0.6812425341680797, y: 0.6938878608337475, z: -0.07130848248928982}}
  - {name: gas-102, radius: 0.03645463568269362, mass: 0.2029302995461377, material: ideal, color: "#d1b017", position: [-2.640153799868998, 3.5199592583663644, 0.06600057947981823], velocity: [0.3536485559147249, 0.030329813323829877, -0.37258948656913854], orientation: {w: 0.38594863232000465, x: -0.17549681950164084, y: 0.4769150441223159, z: 0.7699328283979945}}
  - {name: gas-103, radius: 0.03566952876865867, mass: 0.1900993907491444, material: ideal, color: "#87713c", position: [-3.243655090683048, 3.022475297477191, 0.33303636211402005], velocity: [-0.45212582941782775, -0.2759096974691786, 0.30508017354965483], orientation: {w: -0.2857005558329917, x: -0.3518113069446266, y: 0.2620233815655287, z: -0.8520256711012871}}
  - {name: gas-104, radius: 0.03264416648572227, mass: 0.14571536939538998, material: ideal, color: "#fbd402", position: [-2.9282559394117293, 2.8605832872581227, -0.750403508284078], velocity: [-1.0749107609016089, -0.13246872624097386, 0.09197254069413346], orientation: {w: -0.8691858558569163, x: -0.0030757724630032144, y: -0.38272240815878766, z: -0.31309750221803806}}
  - {name: gas-105, radius: 0.0303402867892073, mass: 0.11698970722376592, material: ideal, color: "#504458", position: [-2.8054183217640527, 2.9466800952170433, 0.13550758712207267], velocity: [0.21105508204646023, -0.046816952214625264, -0.2697159356594055], orientation: {w: 0.23877462523377724, x: 0.06502765307941631, y: 0.7043747047605934, z: -0.6652926859457264}}
  - {name: gas-106, radius: 0.027162088714654344, mass: 0.08394176551487798, material: ideal, color: "#dfbc10", position: [-2.98927494495217, 2.883727327215628, -0.6699272980264624], velocity: [-0.14550473815902443, -0.050647549562541326, -0.3810138735735713], orientation: {w: 0.47804802997840384, x: 0.623671504921159, y: -0.10810072083555554, z: -0.608948412542456}}
  - {name: gas-107, radius: 0.02590228860081331, mass: 0.07279524685526609, material: ideal, color: "#f9d203", position: [-2.9466573366958624, 3.400519572253982, 0.645535651514151], velocity: [0.7680554829463277, -0.10951241787687639, -0.12597195046497545], orientation: {w: -0.6834275164466022, x: 0.022939134625181035, y: -0.29673502870235374, z: 0.6665950409411178}}
  - {name: gas-108, radius: 0.02514476111425914, mass: 0.06659339424204443, material: ideal, color: "#e9c40b", position: [-2.8778699341904685, 2.4629289991741796, 0.4505168617240565], velocity: [-0.270072477056145, -0.01084337811243293, -0.19260973019624864], orientation: {w: 0.7738944934319495, x: 0.042631979739933636, y: 0.6267136997327025, z: 0.08062112568370568}}
  - {name: gas-109, radius: 0.022599763153152073, mass: 0.048350422399177036, material: ideal, color: "#dfbc10", position: [-3.1523547175079605, 2.4007752560649207, 0.2855707231801463], velocity: [0.9066747487127553, -0.07636207137811267, -0.3446206393414708], orientation: {w: -0.32512159664179857, x: 0.5201273187549992, y: 0.41203703886391124, z: 0.6737870570781861}}
  - {name: gas-110, radius: 0.02119173285506224, mass: 0.03986465601579641, material: ideal, color: "#f1cb07", position: [-2.727059025944916, 3.6724186765680034, 0.12454087943179667], velocity: [-0.8299570720606368, 0.0004682901648073642, -0.18793048480243874], orientation: {w: -0.5618088844433367, x: -0.5282580741306256, y: -0.6315613308235782, z: 0.08027745564407683}}
  - {name: gas-111, radius: 0.020048952997598873, mass: 0.03375698901388477, material: ideal, color: "#705f48", position: [-3.029686521097501, 2.9237096819753723, 0.33563841035453384], velocity: [1.1867640362567857, 0.2991697422333494, -0.009548601043445043], orientation: {w: 0.3902883045294145, x: 0.14758058226696708, y: 0.24321805590230214, z: -0.8756369044120984}}
  - {name: crystal-0, radius: 0.05, mass: 0.3665191429188093, color: "#ff0000", position: [-6.1115161080909575, 2.923341617087037, -0.0011048442019819743]}
  - {name: crystal-1, radius: 0.05, mass: 0.3665191429188093, color: "#ffffff", position: [-5.998990904313976, 2.9299786245676422, -0.10208026709698483]}
  - {name: crystal-2, radius: 0.05, mass: 0.3665191429188093, color: "#ff0000", position: [-6.00065852454635, 2.924270387222165, 0.10625410680219649]}
  - {name: crystal-3, radius: 0.05, mass: 0.3665191429188093, color: "#ffffff", position: [-5.8898583163932985, 2.92644247255933, 0.00057415765815978]}
  - {name: crystal-4, radius: 0.05, mass: 0.3665191429188093, color: "#ff0000", position: [-6.104111935779602, 3.07445681083855, -0.003486496390484515]}
  - {name: crystal-5, radius: 0.05, mass: 0.3665191429188093, color: "#ffffff", position: [-5.996365923600621, 3.0771428354386092, -0.10665911831571726]}
  - {name: crystal-6, radius: 0.05, mass: 0.3665191429188093, color: "#ff0000", position: [-6.001761220420551, 3.0727776811570813, 0.10326622273279326]}
  - {name: crystal-7, radius: 0.05, mass: 0.3665191429188093, color: "#ffffff", position: [-5.895097001307846, 3.0761347128159406, 0.003262202683049761]}
  - {name: pool-0, radius: 0.028575, mass: 0.1700578071976532, material: billiard, number: 1, position: [-9, 3, 0]}
  - {name: pool-1, radius: 0.028575, mass: 0.1700578071976532, material: billiard, number: 2, position: [-8.971425, 3, 0.04949335182628067]}
  - {name: pool-2, radius: 0.028575, mass: 0.1700578071976532, material: billiard, number: 3, position: [-9.028575, 3, 0.04949335182628067]}
  - {name: pool-3, radius: 0.028575, mass: 0.1700578071976532, material: billiard, number: 4, position: [-8.94285, 3, 0.09898670365256133]}
  - {name: pool-4, radius: 0.028575, mass: 0.1700578071976532, material: billiard, number: 9, position: [-9, 3, 0.09898670365256133]}
  - {name: pool-5, radius: 0.028575, mass: 0.1700578071976532, material: billiard, number: 5, position: [-9.05715, 3, 0.09898670365256133]}
  - {name: pool-6, radius: 0.028575, mass: 0.1700578071976532, material: billiard, number: 6, position: [-8.971425, 3, 0.14848005547884202]}
  - {name: pool-7, radius: 0.028575, mass: 0.1700578071976532, material: billiard, number: 7, position: [-9.028575, 3, 0.14848005547884202]}
  - {name: pool-8, radius: 0.028575, mass: 0.1700578071976532, material: billiard, number: 8, position: [-9, 3, 0.19797340730512267]}
  - {name: early, radius: 0.02, mass: 0.023457225146803793, position: [9, 1, 0]}
---
Body.marking default: band
Body.marking words: band none
Display.color_by default: none
Display.color_by words: none speed energy load height spin mass radius
Display.grid default: true
Display.studio default: light
Display.studio words: light dark
Display.vector_scale default: 1
Display.vectors words: velocity momentum angular_velocity angular_momentum forces weight gravitation normal friction drag buoyancy spring tension applied
Emitter.rate default: 10
Fill.direction default: [1, 0, 0]
Fill.frame default: -1
Fill.pattern words: random lattice rack file
Gradient.axis default: y
Gradient.axis words: x y z radial order
Gravitation.constant default: 6.6743e-11
Link.kind default: rod
Link.kind words: rod rope
Material.look words: plastic matte metal rubber wood glass ice billiard felt glow
Obstacle.normal default: [0, 1, 0]
Obstacle.scale default: 1
Obstacle.shape words: plane box sphere capsule lathe mesh
Obstacle.size default: [1, 1, 1]
Plot.quantity words: energy momentum angular_momentum impacts speeds zones x y z vx vy vz speed spin tension
Region.shape words: box sphere
Region.size default: [1, 1, 1]
Scene.gravity default: [0, -9.81, 0]
Scene.integrator default: verlet
Scene.integrator words: verlet euler symplectic-euler rk4 rk45
Scene.playback default: 1
Scene.step default: 1/240
Scene.tolerance default: 1e-12
Scene.version default: 1
Spring.stiffness default: 100
