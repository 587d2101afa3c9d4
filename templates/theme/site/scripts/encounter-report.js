// What the encounter builder shows: the outlook from many fights, and the story of one.

import { fairRandom } from "./dice.js";
import { total } from "./lists.js";
import { localised } from "./numbers.js";
import { element, filledIn } from "./page.js";

const MOST_BARS = 9;
const MOST_EVENTS = 300;
const MOST_MILLISECONDS = 200; // for one story

const percent = (share, digits = 0) =>
  filledIn(WORDS.percent, { number: localised((100 * share).toFixed(digits)) });

/** The chance of winning and the likely losses, as elements. */
export function outlook(simulation, { easy, fair, deadly }) {
  const { runs, wins, margin, fallen, fled, stalemates, rounds } = simulation;
  const least = { easy, fair, hard: deadly, deadly: 0 };
  const band = Object.keys(least).find((name) => wins / runs >= least[name]);
  const isStalemate = band === "deadly" && stalemates > runs - wins - stalemates;
  const verdict = isStalemate
    ? element("span", "srd-band", WORDS.stalemate)
    : element("span", `srd-band srd-${band}`, WORDS[`rating_${band}`]);
  const chance = element("strong", "", `≈${percent(wins / runs)}`);
  const average = (sum) => `≈${localised((sum / runs).toFixed(1))}`;
  const figures = [
    [WORDS.average_fallen, average(total(fallen.map((times, number) => times * number)))],
    [WORDS.nobody_falls, `≈${percent(fallen[0] / runs)}`],
    fled ? [WORDS.average_fled, average(fled)] : null,
    stalemates ? [WORDS.stalemate, `≈${percent(stalemates / runs)}`] : null,
    [WORDS.average_rounds, average(rounds)],
  ];
  const basis = filledIn(WORDS.estimate_basis, {
    runs: runs.toLocaleString(document.documentElement.lang || undefined),
    margin: percent(Math.max(margin, 0.001), 1),
  });
  return [
    element("p", "srd-chance", element("span", "", WORDS.party_wins, " ", chance), " ", verdict),
    pairs("srd-figures", figures.filter(Boolean)),
    ...(fallen.length > 2 && fallen.length <= MOST_BARS ? bars(fallen, runs) : []),
    element("p", "srd-note", basis),
  ];
}

function pairs(className, rows) {
  const row = ([term, ...values]) =>
    element("div", "", element("dt", "", term), " ", element("dd", "", ...values));
  return element("dl", className, ...rows.map(row));
}

function bars(fallen, runs) {
  const rows = fallen.map((times, number) => {
    const bar = element("span", "srd-bar");
    bar.style.setProperty("--srd-share", times / Math.max(...fallen));
    return [`${number}`, percent(times / runs), bar];
  });
  return [element("p", "srd-caption", WORDS.how_many_fall), pairs("srd-losses", rows)];
}

/** One fight with fresh dice, as elements. A very long one is cut short. */
export function story(encounter, { labels }) {
  const lines = [];
  const fight = encounter.begin(fairRandom, (event) => {
    if (lines.length < MOST_EVENTS) lines.push([event.round, told(event, labels)]);
  });
  const cast = fight.sides.map(({ standing }) => standing);
  numberNames(cast.flat());
  const casts = cast.map((members, at) => {
    const each = members.map(({ name, tracks }) => `${name} (${tracksText(tracks, labels)})`);
    const title = element("strong", "", `${at ? WORDS.foes : WORDS.party}: `);
    return element("p", "", title, each.join(", "));
  });
  const deadline = performance.now() + MOST_MILLISECONDS;
  while (fight.winner === null && performance.now() < deadline) fight.playTurn();
  // A stalemate is told only up to the last round in which anything happened.
  const shown = lines.filter(([round]) => round <= Math.max(1, fight.round));
  const isCut = shown.length === MOST_EVENTS || fight.winner === null;
  const ending = [WORDS.stalemate, WORDS.party_won, WORDS.foes_won][fight.winner] ?? "";
  return [...casts, ...byRound(shown), element("p", "srd-title", isCut ? "… " : "", ending)];
}

function byRound(lines) {
  const lists = new Map();
  for (const [round, line] of lines) {
    if (!lists.has(round)) lists.set(round, element("ul"));
    lists.get(round).append(line);
  }
  return [...lists].flatMap(([number, list]) => {
    return [element("p", "srd-caption", filledIn(WORDS.round, { number })), list];
  });
}

/** Orc, Elf and Orc become Orc 1, Elf and Orc 2. */
function numberNames(members) {
  for (const name of new Set(members.map((member) => member.name))) {
    const alike = members.filter((member) => member.name === name);
    if (alike.length > 1) for (const [at, each] of alike.entries()) each.name = `${name} ${at + 1}`;
  }
}

function tracksText(tracks, labels, isShown = () => true) {
  return tracks.flatMap((left, at) => (isShown(at) ? `${left} ${labels[at]}` : [])).join(", ");
}

function told(event, labels) {
  const strong = (words, name) => element("strong", "", filledIn(words, { name }));
  if (event.creature) {
    const { name } = event.creature;
    const text = event.flees ? strong(WORDS.flees, name) : filledIn(WORDS.stands_firm, { name });
    return element("li", "", text);
  }
  const { attacks, defender, damage, lost, isOut, hadSave } = event;
  const { attacker, attack } = attacks.find((each) => each.damage === damage);
  const weapon = attacker.kind.attackName(attack);
  const name = defender.name;
  const parts = { attacker: weapon ? `${attacker.name} (${weapon})` : attacker.name, name, damage };
  if (!damage) return element("li", "srd-miss", filledIn(WORDS.misses, parts));
  const sentences = [filledIn(WORDS.hits, parts)];
  if (attacks.length > 1) sentences.push(filledIn(WORDS.best_of, { number: attacks.length }));
  const left = tracksText(defender.tracks, labels, (at) => lost[at]);
  if (left && (hadSave || !isOut)) sentences.push(filledIn(WORDS.has_left, { left }));
  if (hadSave) sentences.push(isOut ? WORDS.fails_save : WORDS.makes_save);
  return element(
    "li",
    "",
    sentences.join(" "),
    ...(isOut ? [" ", strong(WORDS.is_out, name)] : []),
  );
}
