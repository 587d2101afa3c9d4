creatures:
  -name: Rook
   hd: 1
