"""Builds positions for tests: written out, or drawn from a seeded `random.Random`."""

from engine.cards import mask_of, members
from engine.dealing import deal
from engine.notation import parse_card, parse_cards, parse_seat
from engine.position import build_state
from engine.reducer import apply
from engine.rules import CHOICES, DEFAULT_RULES, NULLABLE, RANGES, Rules
from engine.scoring import Standing
from engine.state import Bid, Play


def play(name):
    return Play(parse_card(name))


def cards(names):
    return mask_of(parse_cards(names))


def position(hands, bids=(3, 3, 3, 3), plays="", *, first="N", turned=0, standing=None):
    """`hands` maps seat letters to cards, and `bids` run clockwise from `first`, who also leads.

    `turned` moves everyone that many seats clockwise, to try one case from every seat.
    """
    leader = parse_seat(first) + turned
    return build_state(
        standing or Standing(),
        (leader - 1) % 4,
        {(parse_seat(seat) + turned) % 4: parse_cards(names) for seat, names in hands.items()},
        {(leader + offset) % 4: bid for offset, bid in enumerate(bids)},
        parse_cards(plays),
    )


def random_rules(rng):
    """Each option is its default half of the time, and otherwise anything that it may be."""
    options = {name: rng.choice(values) for name, values in CHOICES.items()}
    for name, (low, high) in RANGES.items():
        options[name] = rng.choice([low, high, rng.randint(low, high), *([None] if name in NULLABLE else [])])
    options["nil_allowed"] = rng.random() < 0.5
    return Rules(**{name: value for name, value in options.items() if rng.random() < 0.5})


def random_standing(rng, rules=DEFAULT_RULES):
    """A game in progress."""
    lowest = (rules.losing_score or -300) + 1
    scores = tuple(rng.randint(max(lowest, -300), rules.target_score - 1) for _ in range(2))
    bags = tuple(rng.randrange(rules.bag_limit or 30) for _ in range(2))
    return Standing(rules, scores, bags, rng.randint(1, rules.max_hands))


def random_action(rng, state):
    """Any legal card, or a bid that is usually low enough to leave the contract in doubt."""
    legal = members(state.legal_mask())
    if state.bidding:
        return Bid(rng.choice(legal[:5] if rng.random() < 0.9 else legal))
    return Play(rng.choice(legal))


def random_hand(rng, rules=None):
    """The 57 states of one hand of random play, under random house rules unless `rules` is given."""
    states = [deal(random_standing(rng, rules or random_rules(rng)), rng.randrange(4), rng.getrandbits(32))]
    while not states[-1].over:
        states.append(apply(states[-1], random_action(rng, states[-1])))
    return states


def random_state(rng, rules=None):
    """A state in which someone is to move, with all four hands known."""
    return rng.choice(random_hand(rng, rules)[:-1])


def reshuffled(rng, state, viewer):
    """The same state to `viewer`, with the other seats' cards swapped around as far as their voids allow."""
    hands = list(state.hands)
    others = [seat for seat in range(4) if seat != viewer and hands[seat]]
    for _ in range(60 if len(others) > 1 else 0):
        one, other = rng.sample(others, 2)
        given, taken = (1 << rng.choice(members(hands[seat])) for seat in (one, other))
        if not given & state.voids[other] and not taken & state.voids[one]:
            hands[one] ^= given | taken
            hands[other] ^= given | taken
    return state._replace(hands=tuple(hands))
