creatures:
  - {name: Rook, hd: 1}
  - {name: ROOK, hd: 2}
