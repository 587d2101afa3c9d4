creatures:
  - name: Rook
    hd: 1
    description: It sits on the fence
      and says one thing: never.
