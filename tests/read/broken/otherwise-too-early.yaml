mechanics:
  move:
    result: 2d6
    outcomes:
      - Miss: otherwise
      - Hit: result >= 7
