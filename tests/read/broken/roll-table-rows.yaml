roll_tables:
  weather: {roll: 2d6, rows: {4-2: Fog, five: Rain, 6-12: Sun}}
