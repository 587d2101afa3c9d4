creatures:
  - name: Rook
    hd: 1
    description: "Never," it says.
    notes:
      Treasure: -
      Lair: %50
      Size: > 2 m
      Cry: !caw loudly
      Friends: &c. and others
      Habit: [rare] hoards
