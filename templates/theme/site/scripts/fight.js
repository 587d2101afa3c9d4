// One fight, played a turn at a time: the twin of combat/rules.py.

const QUIET_ROUNDS = 500; // in a row, after which it is called a stalemate

export class Fight {
  round = 1;
  winner = null; // 1 or 2 once it is over, or 0 in a stalemate
  #rules;
  #random;
  #tell;
  #starts;
  #side; // whose turn it is
  #foes;
  #lastChange = 0;

  /** `members` has those of each side. `tell` is called with each event, if it is given. */
  constructor(rules, members, starts, random, tell = null) {
    this.sides = members.map((standing, at) => {
      return { number: at + 1, standing, size: standing.length, fallen: 0, isShaken: false };
    });
    this.#rules = rules;
    this.#random = random;
    this.#tell = tell;
    this.#starts = starts;
    [this.#side, this.#foes] = starts === 1 ? this.sides : [this.sides[1], this.sides[0]];
  }

  playTurn() {
    const [side, foes] = [this.#side, this.#foes];
    if (side.isShaken) this.#testMorale(side);
    this.#attack(side, foes);
    if (!side.standing.length) this.winner = foes.number;
    else if (!foes.standing.length) this.winner = side.number;
    else if (this.round - this.#lastChange > QUIET_ROUNDS) {
      this.winner = 0;
      this.round = this.#lastChange;
    } else if (foes.number === this.#starts) this.round += 1;
    [this.#side, this.#foes] = [foes, side];
  }

  #testMorale(side) {
    const { number, fallen, size } = side;
    side.isShaken = false;
    this.#lastChange = this.round;
    side.standing = side.standing.filter((creature) => {
      const situation = { side: number, creature, fallen, size };
      const { outcome: flees, hadDice } = creature.kind.flees.roll(situation, this.#random);
      if (flees || hadDice) this.#tell?.({ round: this.round, creature, flees });
      return !flees;
    });
  }

  /** A blow lands as soon as it is aimed, unless the side attacks together. */
  #attack({ number: side, standing }, foes) {
    const [random, blows] = [this.#random, new Map()];
    for (const attacker of standing) {
      for (const attack of attacker.kind.attacks.roll({ side, attacker }, random).outcome) {
        const target = attacker.kind.target.roll({ side, attacker, attack }, random).outcome;
        for (const defender of this.#picked(target, foes.standing)) {
          const aimed = { side, attacker, attack, defender, damage: 0 };
          aimed.damage = attacker.kind.damageTo(defender.kind).roll(aimed, random).outcome;
          if (!this.#rules.together) this.#land([aimed], foes);
          else if (blows.has(defender)) blows.get(defender).push(aimed);
          else blows.set(defender, [aimed]);
        }
        if (!foes.standing.length) return;
      }
    }
    for (const attacks of blows.values()) this.#land(attacks, foes);
  }

  #picked(target, foes) {
    if (target === "all") return [...foes];
    if (target === "first") return [foes[0]];
    if (target === "random") return [foes[this.#random(foes.length)]];
    return [foes.reduce((weakest, foe) => (foe.tracks[0] < weakest.tracks[0] ? foe : weakest))];
  }

  /** One blow, of the highest damage among some `attacks` on one defender. */
  #land(attacks, foes) {
    const { side, defender } = attacks[0];
    const damage = attacks.reduce((most, attack) => Math.max(most, attack.damage), 0);
    if (!damage) {
      this.#tell?.({ round: this.round, attacks, defender, damage });
      return;
    }
    const [before, blow] = [defender.tracks, { side, defender, damage, lost: null }];
    const harm = defender.kind.harm.roll(blow, this.#random).outcome;
    blow.lost = before.map((left, at) => Math.min(left, harm[at]));
    defender.tracks = before.map((left, at) => left - blow.lost[at]);
    const { outcome: isOut, hadDice } = defender.kind.out.roll(blow, this.#random);
    if (isOut || blow.lost.some(Boolean)) this.#lastChange = this.round;
    if (isOut) {
      foes.standing.splice(foes.standing.indexOf(defender), 1);
      foes.fallen += 1;
      foes.isShaken = this.#rules.hasMorale;
    }
    this.#tell?.({ ...blow, round: this.round, attacks, isOut, hadSave: hadDice });
  }
}
