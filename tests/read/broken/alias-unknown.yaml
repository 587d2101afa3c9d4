creatures:
  - name: Rook
    <<: *bird
