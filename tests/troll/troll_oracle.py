"""Random Troll programs, each with its odds found by listing every roll.

It shares no code with the package. A program is its text and a function from the names in scope
to {sorted tuple: chance}. Loops are cut after a few rounds, so their chances add up to less than 1.
"""

import operator
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import combinations
from typing import Any, NamedTuple

ROUNDS = 5


class Faulty(Exception):
    """The program has a mistake that a roll can reach."""


class TooLarge(Exception):
    pass


class Made(NamedTuple):
    text: str
    odds: Any


def sure(dice):
    return {tuple(sorted(dice)): Fraction(1)}


def even(choices):
    if not choices:
        raise Faulty
    return {each: Fraction(n, len(choices)) for each, n in Counter(choices).items()}


def then(odds, following):
    found = defaultdict(Fraction)
    for dice, chance in odds.items():
        for result, share in following(dice).items():
            found[result] += chance * share
        if len(odds) * len(found) > 4000:
            raise TooLarge
    return found


def together(rolls):
    found = sure(())
    for roll in rolls:
        found = then(found, lambda a, roll=roll: then(roll, lambda b: sure(a + b)))
    return found


def one(dice, least=None):
    if len(dice) != 1 or (least is not None and dice[0] < least):
        raise Faulty
    return dice[0]


def nonzero(dice):
    if one(dice) == 0:
        raise Faulty
    return dice[0]


def median(dice):
    return [one(dice[len(dice) // 2 :][:1])]


SCORES = {"sum": lambda a: [sum(a)], "count": lambda a: [len(a)]}
WORDS = {
    "min": lambda a: a[:1],
    "max": lambda a: a[-1:],
    "minimal": lambda a: [x for x in a if x == min(a)],
    "maximal": lambda a: [x for x in a if x == max(a)],
    "different": set,
    "median": median,
    "!": lambda a: [] if a else [1],
}
ARITHMETIC = {
    "{} + {}": lambda a, b: [one(a) + one(b)],
    "{} - {}": lambda a, b: [one(a) - one(b)],
    "{} * {}": lambda a, b: [one(a) * one(b)],
    "{} / {}": lambda a, b: [one(a) // nonzero(b)],
    "{} mod {}": lambda a, b: [one(a) % nonzero(b)],
}
COMPARE = {"=": "eq", "=/=": "ne", "<": "lt", ">": "gt", "<=": "le", ">=": "ge"}
SETTINGS = {
    **{
        f"{{}} {sign} {{}}": lambda a, b, name=name: [
            x for n in [one(a)] for x in b if getattr(operator, name)(n, x)
        ]
        for sign, name in COMPARE.items()
    },
    "largest {} {}": lambda a, b: b[::-1][: one(a, 0)],
    "least {} {}": lambda a, b: b[: one(a, 0)],
}
POOLS = {
    "{} @ {}": operator.add,
    "{{{}, {}}}": operator.add,
    "{} drop {}": lambda a, b: [x for x in a if x not in b],
    "{} keep {}": lambda a, b: [x for x in a if x in b],
    "{} -- {}": lambda a, b: (Counter(a) - Counter(b)).elements(),
}


def made(layout, parts, odds):
    return Made("(" + layout.format(*(part.text for part in parts)) + ")", odds)


class Maker:
    def __init__(self, random, *, endless=False):
        self.random, self.endless = random, endless
        self.functions = []

    def program(self):
        main = self.random.choice([self.number, self.pool, self.naming])(4, {})
        return Made(" ".join([main.text, *self.functions]), main.odds)

    def number(self, depth, scope):
        """Mostly one number. `scope` has the maker of each name."""
        choice = self.random.randrange(10 if depth > 0 else 3)
        if choice == 0 and (name := self.name(scope, self.number)):
            return name
        if choice <= 1:
            value = self.random.randrange(4)
            return Made(str(value), lambda _: sure([value]))
        if choice == 2:
            form, top = self.random.choice("dz"), self.random.randint(1, 3)
            faces = [(face,) for face in range(form == "d", top + 1)]
            return Made(f"({form}{top})", lambda _: even(faces))
        if choice <= 5:
            return self.word(SCORES, depth, scope)
        if choice <= 7:
            return self.binary(
                ARITHMETIC, self.number(depth - 1, scope), self.number(depth - 1, scope)
            )
        return self.random.choice([self.naming, self.branch])(depth, scope, self.number)

    def pool(self, depth, scope):
        choice = self.random.randrange(15 if depth > 0 else 3)
        if choice <= 1 and (name := self.name(scope, self.pool)):
            return name
        if choice <= 2:
            count, sides = self.random.randint(1, 4), self.random.randint(2, 4)
            die = even([(face,) for face in range(1, sides + 1)])
            return Made(f"({count}d{sides})", lambda _: together([die] * count))
        if choice == 3:
            return self.word(WORDS, depth, scope)
        if choice <= 6:
            setting = self.number(self.random.choice([0, 0, depth - 1]), scope)
            return self.binary(SETTINGS, setting, self.pool(depth - 1, scope))
        if choice == 7:
            return self.binary(
                POOLS, self.anything(depth - 1, scope), self.anything(depth - 1, scope)
            )
        if choice == 8:
            return self.random.choice([self.naming, self.branch])(depth, scope, self.pool)
        if choice <= 10:
            return self.several(depth, scope)
        return (self.draw, self.foreach, self.loop, self.loop)[choice - 11](depth, scope)

    def anything(self, depth, scope):
        return self.random.choice([self.number, self.pool])(depth, scope)

    def name(self, scope, maker):
        if names := [name for name in scope if scope[name] == maker]:
            name = self.random.choice(names)
            return Made(name, lambda values: sure(values[name]))
        return None

    def word(self, words, depth, scope):
        word, a = self.random.choice(list(words)), self.pool(depth - 1, scope)
        return made(word + " {}", [a], lambda v: then(a.odds(v), lambda x: sure(words[word](x))))

    def binary(self, forms, a, b):
        layout = self.random.choice(list(forms))

        def odds(values):
            right = b.odds(values)
            return then(a.odds(values), lambda x: then(right, lambda y: sure(forms[layout](x, y))))

        return made(layout, [a, b], odds)

    def condition(self, depth, scope):
        return self.binary(SETTINGS, self.number(0, scope), self.anything(depth - 1, scope))

    def branch(self, depth, scope, maker):
        test, a, b = (
            self.condition(depth - 1, scope),
            maker(depth - 1, scope),
            maker(depth - 1, scope),
        )
        return made(
            "if {} then {} else {}",
            [test, a, b],
            lambda v: then(test.odds(v), lambda holds: (a if holds else b).odds(v)),
        )

    def naming(self, depth, scope, maker=None):
        name, kind = (
            self.random.choice("xyw"),
            self.random.choice([self.pool, self.pool, self.number]),
        )
        is_call = self.random.random() < 0.2
        value = kind(depth - 2, scope)
        body = (maker or self.number)(depth - 1, {**({} if is_call else scope), name: kind})

        def odds(values):
            return then(value.odds(values), lambda x: body.odds({**values, name: x}))

        if not is_call:
            return made(name + " := {}; {}", [value, body], odds)
        function = "f" * (len(self.functions) + 1)
        self.functions.append(f"function {function}({name}) = {body.text}")
        return made(f"call {function}({{}})", [value], odds)

    def several(self, depth, scope):
        count, each = self.number(min(1, depth - 1), scope), self.anything(depth - 1, scope)

        def rolls(values, times):
            if times > 8:
                raise TooLarge
            return together([each.odds(values)] * times if times else [])

        return made(
            "{} # {}", [count, each], lambda v: then(count.odds(v), lambda n: rolls(v, one(n, 0)))
        )

    def draw(self, depth, scope):
        deck, count = self.pool(depth - 1, scope), self.random.randrange(4)
        layout = "choose {}" if count == 1 else f"{{}} pick {count}"

        def hands(cards):
            return even(list(combinations(cards, 1 if count == 1 else min(count, len(cards)))))

        return made(layout, [deck], lambda v: then(deck.odds(v), hands))

    def foreach(self, depth, scope):
        dice, body = (
            self.pool(depth - 1, scope),
            self.anything(depth - 1, {**scope, "e": self.number}),
        )

        def odds(values):
            return then(
                dice.odds(values), lambda a: together(body.odds({**values, "e": (x,)}) for x in a)
            )

        return made("foreach e in {} do {}", [dice, body], odds)

    def loop(self, depth, scope):
        form = "accumulate" if self.endless else "repeat"
        word, kind = (
            self.random.choice(["while", "until"]),
            self.random.choice([self.pool, self.number]),
        )
        roll = kind(self.random.choice([0, depth - 1]), scope)
        seen = self.random.choice(
            [Made("r", lambda v: sure(v["r"])), self.word(SCORES, 1, {"r": self.pool})]
        )
        test = self.binary(SETTINGS, self.number(0, scope), seen)

        def odds(values):
            sides = {True: defaultdict(Fraction), False: defaultdict(Fraction)}
            for dice, chance in roll.odds(values).items():
                for holds, share in test.odds({**values, "r": dice}).items():
                    sides[bool(holds) == (word == "while")][dice] += chance * share
            again, stop = sides[True], sides[False]
            if not stop:
                raise Faulty
            if form == "repeat":
                return {dice: chance / sum(stop.values()) for dice, chance in stop.items()}
            runs = {(n,): 1 for n in range(ROUNDS)}
            return then(runs, lambda n: together([stop, *[again] * n[0]]))

        return made(f"{form} r := {{}} {word} {{}}", [roll, test], odds)
