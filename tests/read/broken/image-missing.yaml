creatures:
  - {name: Rook, hd: 1, image: rook.png}
  - {name: Dog, hd: 1, image: dogg.png}
