stats:
  level: hit dice
