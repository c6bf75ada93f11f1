"""Choices from ordinary hands and from rare ones, and the long search that checks Sharp in them."""

import random
from collections.abc import Iterator

from engine import bots
from engine.bots.sharp.inference import shipped_networks
from engine.bots.sharp.plans import TO_THE_END, plan_for
from engine.bots.sharp.search import Search
from engine.cards import mask_of, members, suit_of
from engine.dealing import deal
from engine.reducer import apply
from engine.rules import PRESETS, Rules
from engine.scoring import Standing
from engine.state import State
from engine.view import SeatView, movers_view

KINDS = ("ordinary", "freak deal", "close finish", "variant")
_VARIANTS = [*(PRESETS[name] for name in PRESETS if name != "classic"), {"nil_pass": 2}]


def _dealt(kind: str, rng: random.Random) -> State:
    rules = Rules(**rng.choice(_VARIANTS)) if kind == "variant" else Rules()
    low, high = (400, 500) if kind == "close finish" else (0, rules.target_score * 7 // 10)
    scores = tuple(rng.randrange(low, high) for _ in rules.sides.names)
    bags = tuple(rng.randrange(rules.bag_limit or 1) for _ in rules.sides.names)
    state = deal(Standing(rules, scores, bags, rng.randint(1, 6)), rng.randrange(4), rng.getrandbits(32))
    if kind != "freak deal":
        return state
    leanings = [1.5 * rng.random() for _ in range(4)]
    cards = sorted(members(rules.codes.deck), key=lambda card: rng.random() + leanings[suit_of(card)])
    return state._replace(hands=tuple(mask_of(cards[first : first + 13]) for first in range(0, 52, 13)))


def sample_positions(hands: int, per_hand: int, rng: random.Random) -> Iterator[tuple[str, SeatView]]:
    """From hands that a mix of levels plays, so that not every position is of Sharp's making."""
    for number in range(hands):
        kind, views = KINDS[number % len(KINDS)], []
        state, levels = _dealt(kind, rng), rng.choices(bots.LEVELS, (1, 1, 4), k=4)
        while not state.over:
            views.append(view := movers_view(state))
            state = apply(state, bots.choose(view, levels[view.seat], effort=0))
        for view in rng.sample([view for view in views if view.legal.bit_count() > 1], per_hand):
            yield kind, view


def long_search(view: SeatView) -> Search:
    """Plays to the end of the hand, in other deals than those that Sharp chose by."""
    networks = shipped_networks(view.table.standing.rules)
    return Search(networks, view, -1, plan_for(view)._replace(tricks_ahead=TO_THE_END))
