creatures:
  - {name: Rook, hd: 1, image: ../../../rook.png}
  - {name: Crow, hd: 1, image: 'C:\Pictures\crow.png'}
  - {name: Daw, hd: 1, image: "https://example.org/daw.png"}
  - {name: Jay, hd: 1, image: jay.bmp}
