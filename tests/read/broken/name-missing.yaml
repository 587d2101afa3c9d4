creatures:
  - hd: 1
