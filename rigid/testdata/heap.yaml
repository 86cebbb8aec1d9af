# A column of grains settles in a smooth tube, which is then taken away.
obstacles:
  - {shape: plane}
  - {shape: lathe, profile: [[0.05, -0.01], [0.05, 1]], until: 0.7, material: {restitution: 0.5, friction: 0}}
fills:
  - count: 1500
    region: {size: [0.072, 0.45, 0.072], position: [0, 0.225, 0]}
    body:
      radius: {min: 4.75 mm, max: 5.25 mm}
      mass: 1.3 g
      material: {restitution: 0.5, friction: 0.5, rolling_resistance: 0.3}
