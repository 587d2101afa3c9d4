tables:
  hit/miss: {rows: n in 1..2, columns: {N: n}}
  con: {rows: n in 1..2, columns: {N: n}}
  gear: {rows: n in 1..2, columns: {N: n}}
lists:
  Gear: [Rope]
