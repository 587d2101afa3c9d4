creaturs:
  - {name: Rook, hd: 1}
