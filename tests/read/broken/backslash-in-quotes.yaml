creatures:
  - name: Rook
    hd: 1
    image: "pictures\crow.png"
