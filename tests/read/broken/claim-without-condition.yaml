claims:
  - says: Dogs lose.
