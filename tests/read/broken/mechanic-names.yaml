mechanics:
  hit:
    inputs: {bonus: 0, result: 1}
    steps: {bonus: d4, 2nd: d6}
    result: bonus
fights:
  hit: {hit_points: 6, damage: d6}
