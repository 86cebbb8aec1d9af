version: 1
title: The centre of mass
topic: Collisions
description: >
  Two balls on a spring are thrown spinning. Neither follows a parabola, but the spring's pulls
  cancel, so their centre of mass does, whatever the masses. It rises by v²/2g =
  $($rise^2 / (2 * 9.81); 3) m, like any thrown stone.
duration: 1.3
playback: 0.2
flat: true

params:
  heavy: {value: 3 kg, min: 1 kg, max: 8 kg, step: 0.5 kg, label: Mass of the blue ball}
  rise: {value: 6 m/s, min: 3 m/s, max: 6.5 m/s, step: 0.1 m/s, label: Upward speed v}
  share: 1 kg / (1 kg + $heavy)

bodies:
  - {name: light, material: ideal, color: "#f5761f", radius: 7 cm, mass: 1 kg, position: [0.6 * (1 - $share), 0, 0], velocity: [3, $rise + 6 m/s * (1 - $share), 0]}
  - {name: heavy, material: ideal, color: "#2450d8", radius: 11 cm, mass: $heavy, position: [-0.6 * $share, 0, 0], velocity: [3, $rise - 6 m/s * $share, 0]}

springs:
  - {a: light, b: heavy, stiffness: 600}

camera: {position: [1.95, 0.9, 5.6], target: [1.95, 0.9, 0], orthographic: true}
display: {trails: 2, center_of_mass: true, scale: true, plots: [center_of_mass], title: true}
