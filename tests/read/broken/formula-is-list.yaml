constants:
  faces: [1, 2, 3]
