tables:
  words: {rows: n in 1..2, columns: {Says: "No chance"}}
