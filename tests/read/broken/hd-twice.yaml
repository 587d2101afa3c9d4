creatures:
  - name: Rook
    hd: 1
    HD: 2
