"""Builds positions for tests: written out, or drawn from a seeded `random.Random`."""

from contextlib import suppress
from dataclasses import replace

from engine.cards import TRUMPS, mask_of, members
from engine.dealing import deal
from engine.errors import ConflictingRules
from engine.notation import parse_card, parse_cards, parse_seat
from engine.position import build_state
from engine.reducer import apply
from engine.rules import CHOICES, CLASSIC_OPTIONS, DEFAULT_RULES, NULLABLE, OPTIONS, RANGES, Rules
from engine.scoring import Standing
from engine.state import Play


def play(name):
    return Play(parse_card(name))


def cards(names):
    return mask_of(parse_cards(names))


def position(hands, bids=(3, 3, 3, 3), plays="", *, first="N", turned=0, standing=None, blind="", looked="", passes=""):
    """`hands` maps seat letters to cards, and `bids` run clockwise from `first`, who also leads.

    `turned` moves everyone that many seats clockwise, to try one case from every seat.
    In `passes`, ? is a card not seen.
    """
    leader = parse_seat(first) + turned
    return build_state(
        standing or Standing(),
        (leader - 1) % 4,
        {(parse_seat(seat) + turned) % 4: parse_cards(names) for seat, names in hands.items()},
        {(leader + offset) % 4: bid for offset, bid in enumerate(bids)},
        parse_cards(plays),
        [(parse_seat(seat) + turned) % 4 for seat in blind],
        [(parse_seat(seat) + turned) % 4 for seat in looked],
        [None if name == "?" else parse_card(name) for name in passes.split()],
    )


def random_rules(rng):
    """Each classic option is its default half of the time, and otherwise anything that it may be."""
    options = _random_options(rng, CLASSIC_OPTIONS) | {"nil_allowed": rng.random() < 0.5}
    return Rules(**{name: value for name, value in options.items() if rng.random() < 0.5})


def random_variant_rules(rng, names=OPTIONS, choices=CHOICES):
    """Draws from all the options together, and leaves out each one that clashes with those before it."""
    flags = {name: name != "partners" for name in names if name not in CHOICES | RANGES}
    flags |= {"nil_allowed": rng.random() < 0.6}
    options = _random_options(rng, names, choices) | flags | {"blind_nil_behind": rng.choice([None, None, 1, 100])}
    rules = DEFAULT_RULES
    for name in rng.sample(names, len(names)):
        if rng.random() < 0.6:
            with suppress(ConflictingRules):
                rules = replace(rules, **{name: options[name]})
    return rules


def random_partnership_rules(rng):
    """Draws from a fixed list of options and decks, so that a seed keeps its rules when another option is added."""
    names = OPTIONS[: OPTIONS.index("partners")]
    return random_variant_rules(rng, names, CHOICES | {"deck": CHOICES["deck"][:5]})


def _random_options(rng, names, choices=CHOICES):
    options = {name: rng.choice(values) for name, values in choices.items() if name in names}
    for name, (low, high) in RANGES.items():
        if name in names:
            options[name] = rng.choice([low, high, rng.randint(low, high), *([None] if name in NULLABLE else [])])
    return options


def random_standing(rng, rules=DEFAULT_RULES):
    """A game in progress."""
    lowest = (rules.losing_score or -300) + 1
    scores = tuple(rng.randint(max(lowest, -300), rules.target_score - 1) for _ in rules.sides.names)
    bags = tuple(rng.randrange(rules.bag_limit or 30) for _ in rules.sides.names)
    first = rules.first_hand_bids_itself and rng.random() < 0.3
    return Standing(rules, scores, bags, 1 if first else rng.randint(1, rules.max_hands))


def random_action(rng, state):
    """Any legal card, or a bid that is usually low enough to leave the contract in doubt."""
    legal = members(state.legal_mask())
    if state.bidding:
        return state.action_for(rng.choice(legal[:5] if rng.random() < 0.9 else legal))
    return state.action_for(rng.choice(legal))


def random_hand(rng, rules=None):
    """The states of one hand of random play, under random classic rules unless `rules` is given."""
    states = [deal(random_standing(rng, rules or random_rules(rng)), rng.randrange(4), rng.getrandbits(32))]
    while not states[-1].over:
        states.append(apply(states[-1], random_action(rng, states[-1])))
    return states


def random_state(rng, rules=None):
    """A state in which someone is to move, with all four hands known."""
    return rng.choice(random_hand(rng, rules)[:-1])


def reshuffled(rng, state, viewer):
    """The same state to `viewer`, with the cards that it cannot see swapped around, its face-down ones included.

    A swap keeps to the voids shown, to the cards passed, and to the counts of spades that bids show.
    """
    hands = list(state.hands)
    others = [seat for seat in range(4) if (seat != viewer or state.is_face_down(seat)) and hands[seat]]
    passed = mask_of(card for card in state.passes if card is not None)
    counted = state.standing.rules.bidding in ("whiz", "mirror")
    for _ in range(60 if len(others) > 1 else 0):
        one, other = rng.sample(others, 2)
        given, taken = (1 << rng.choice(members(hands[seat])) for seat in (one, other))
        if (given | taken) & passed or (counted and bool(given & TRUMPS) != bool(taken & TRUMPS)):
            continue
        if not given & state.voids[other] and not taken & state.voids[one]:
            hands[one] ^= given | taken
            hands[other] ^= given | taken
    return state._replace(hands=tuple(hands))
