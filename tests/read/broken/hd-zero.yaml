creatures:
  - name: Rook
    hd: 0
