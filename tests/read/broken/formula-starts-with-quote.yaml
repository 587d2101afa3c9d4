mechanics:
  hit:
    result: "Hit" == "Miss"
