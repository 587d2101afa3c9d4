"""A fast path for plain fights: those with only hit points and damage, between fixed numbers.

Every attack in one goes to the first foe standing, so it needs far less state than `Referee.step`
keeps. Seeded tests hold its answers to those of the step.

- `tabulate` turns a fight's formulas into `sides`, and `setup` makes a fight of those.
- `odds` goes through each way that the members' stats can fall, and `solver` solves one of them.
- `steps` falls back on the full rules, and `simulator` on playing the fight many times.
"""
