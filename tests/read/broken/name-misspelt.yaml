creatures:
  - nmae: Rook
    hd: 1
