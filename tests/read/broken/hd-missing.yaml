creatures:
  - name: Rook
