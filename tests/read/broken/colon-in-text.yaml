creatures:
  - name: Rook
    hd: 1
    description: Bite: 1d6 and it holds on
