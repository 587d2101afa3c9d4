creatures:
  - name: "Rook
    hd: 1
  - name: "Crow"
    hd: 1
