sleep: false
bodies: [{position: [0, 0.05, 0]}]
obstacles: [{shape: plane}]
