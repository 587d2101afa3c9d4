fights:
  brawl: {hit_points: 6}
