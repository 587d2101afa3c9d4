stats:
  tags: 3
  d6: 2
  armour class: 9
