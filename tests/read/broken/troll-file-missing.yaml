mechanics:
  best: {troll: best.t}
