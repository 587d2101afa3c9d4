creatures:
  - name: Rook
    tags: [town, bird
    hd: 1
