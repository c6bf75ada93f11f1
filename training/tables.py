"""The games that training plays: their rules, standings, deals and company."""

import numpy as np

from engine.bots.sharp.jit import Array
from engine.bots.sharp.outlook import Settled
from engine.bots.sharp.rows import DEALER, HAND, STYLE, open_hand, opening_row
from engine.rules import CHOICES, DEFAULT_RULES, RANGES, Rules
from engine.scoring import Standing

# Who sits in a seat. The first three are also its STYLE.
LEARNER, REGULAR, CASUAL, OLDER = range(4)

_HOUSE_RULE_SHARE = 0.4
_CHANCE_OF_EACH_HOUSE_RULE = 0.2
_HANDS_BEFORE_A_FRESH_GAME = 40
_COMPANY = {LEARNER: 0.80, OLDER: 0.08, REGULAR: 0.07, CASUAL: 0.05}
# Seats that the guest fills: a partner, both opponents, or all but one, as beside a person.
_GUEST_SEATS = np.array([[0, 0, 1, 0], [0, 0, 1, 0], [0, 1, 0, 1], [0, 1, 1, 1]])
_POPULAR_VALUES: dict[str, tuple[int | None, ...]] = {
    "target_score": (200, 250, 300, 300, 1000),
    "losing_score": (-200, -200, -300, -500, -100),
    "max_hands": (1, 2, 4, 8, 12),
    "nil_value": (50, 50, 50, 60, 200),
    "bag_limit": (None, None, None, 5, 7),
    "bag_penalty": (50, 50, 200),
    "min_team_bid": (4,),
    "max_team_bid": (13,),
}


class Tables:
    """Games that go on from round to round, one hand a round."""

    def __init__(self, count: int, rng: np.random.Generator) -> None:
        self.rules = [DEFAULT_RULES] * count
        self.rows = np.stack([self._fresh_game(index, rng) for index in range(count)])

    def deal(self, rng: np.random.Generator, mixed_company: bool) -> tuple[Array, Array]:
        """The opening rows of the next hands, and who sits in each seat."""
        rows, count = self.rows.copy(), len(self.rows)
        for row in rows:
            open_hand(row, row[DEALER])
        decks = rng.random((count, 52)).argsort(axis=1)
        rows[:, HAND : HAND + 4] = (1 << decks).reshape(count, 4, 13).sum(axis=2)
        guests = rng.choice(list(_COMPANY), size=(count, 1), p=list(_COMPANY.values())) * mixed_company
        company = guests * _GUEST_SEATS[rng.integers(len(_GUEST_SEATS), size=count)]
        company = np.take_along_axis(company, (np.arange(4) + rng.integers(4, size=(count, 1))) % 4, axis=1)
        rows[:, STYLE : STYLE + 4] = np.where(company == OLDER, LEARNER, company)
        return rows, company

    def advance(self, settled: Settled, rng: np.random.Generator) -> None:
        self.rows = settled.rows
        # Long games are cut short at random, or they would crowd out the others.
        restart = settled.game_over | (rng.random(len(self.rows)) < 1 / _HANDS_BEFORE_A_FRESH_GAME)
        for index in np.flatnonzero(restart).tolist():
            self.rows[index] = self._fresh_game(index, rng)

    def _fresh_game(self, index: int, rng: np.random.Generator) -> Array:
        if index < _HOUSE_RULE_SHARE * len(self.rules):
            self.rules[index] = _house_rules(rng)
        return opening_row(Standing(self.rules[index]), int(rng.integers(4)))


def _house_rules(rng: np.random.Generator) -> Rules:
    """Mostly the values that people choose, and sometimes any that is allowed."""
    options: dict[str, object] = {"nil_allowed": bool(rng.random() > 0.07)}
    for name in (*RANGES, *CHOICES):
        if rng.random() > _CHANCE_OF_EACH_HOUSE_RULE:
            continue
        if name in RANGES and rng.random() < 0.2:
            options[name] = int(rng.integers(*RANGES[name], endpoint=True))
        else:
            values = CHOICES.get(name) or _POPULAR_VALUES[name]
            options[name] = values[rng.integers(len(values))]
    return Rules(**options)  # type: ignore[arg-type]
