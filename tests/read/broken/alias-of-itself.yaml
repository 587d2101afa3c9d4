creatures: &all
  - *all
