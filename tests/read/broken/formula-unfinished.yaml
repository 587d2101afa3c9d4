mechanics:
  hit:
    result: >
      if d20 > 10
      then 2d6 +
      else 0
