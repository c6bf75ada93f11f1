"""Checks the fact that opens a `why`, against the open table.

Each entry of CONTRASTS says what its code claims of a better move `b` and a chosen move `c`. None reads the sentence,
so that the two moves can be swapped to show that the claim does not fit both.
"""

import re
from fractions import Fraction

from engine.cards import card_names
from tests.engine.table_facts import SEAT_WORDS, SUIT_WORDS, cards_named

_CARD = r"(?:[2-9TJQKA][CDHS]|[BL]J)"
_SUIT_OF_WORD = {word: suit for suit, word in SUIT_WORDS.items()}


def only_on_top(f, one, other):
    return f.goes_on_top(one) and not f.goes_on_top(other)


def outranks(f, one, other):
    return one in f.higher(other, f.hand)


def standing(f, card):
    """The share of its suit's unseen cards that it beats."""
    return Fraction(len(f.lower(card, f.out)), len(f.of_suit(f.out, f.suit_of(card))) or 1)


def stands_higher(f, one, other):
    return outranks(f, one, other) or (f.suit_of(one) != f.suit_of(other) and standing(f, one) > standing(f, other))


def is_top(f, card):
    return not f.higher(card, f.out)


def is_top_spade(f, card):
    return f.suit_of(card) == "S" and is_top(f, card)


def is_alone(f, card):
    return f.of_suit(f.hand, f.suit_of(card)) == [card]


def known_void(f, seat, suit):
    """Whether the seat's play, a pass, or a bid that counts spades rules out every unseen card of the suit."""
    barred = card_names(f.state.voids[seat] | (0 if f.partner in (seat, None) else f.state.passed_to(f.partner)))
    least_telling_bid = {"mirror": 0, "whiz": 1}.get(f.rules.bidding, 14)
    counted = [other for other in range(4) if other != f.seat and f.state.bids[other] >= least_telling_bid]
    if seat in counted or len(counted) == 2:
        spades = f.of_suit(f.hands[seat], "S")
        if not spades if suit == "S" else len(spades) == len(f.hands[seat]):
            return True
    return set(f.of_suit(f.out, suit)) <= set(barred)


def only_void(f, seats, one, other):
    """Whether one of the seats is known to be out of the first lead's suit, and not out of the second's."""
    return f.leads and any(
        known_void(f, seat, f.suit_of(one)) > known_void(f, seat, f.suit_of(other)) for seat in seats
    )


def only_trumped(f, seats, one, other):
    def trumped(suit):
        return suit != "S" and any(known_void(f, seat, suit) and not known_void(f, seat, "S") for seat in seats)

    return f.leads and trumped(f.suit_of(one)) and not trumped(f.suit_of(other))


def leaves_a_winner(f, card):
    return f.must_take_a_trick(f.without(card), f.out + [card] * f.state.passing)


def guards(f, card):
    honour, *others = f.of_suit(f.hand, f.suit_of(card))
    return card in others and len(others) == len(f.higher(honour, f.out))


def opposing_nils(f):
    return [seat for seat in f.opponents if f.nil(seat)]


def presses_a_nil(f, b, c):
    waiting = [seat for seat in opposing_nils(f) if seat in f.later]
    lower = only_on_top(f, c, b) or (f.goes_on_top(b) and f.goes_on_top(c) and stands_higher(f, c, b))
    return waiting and lower


def covers(f, b, c):
    if f.winner == f.partner:
        return only_on_top(f, b, c)
    return f.partner in f.later and f.goes_on_top(b) and (not f.goes_on_top(c) or stands_higher(f, b, c))


def certain_tricks(f):
    spades = f.of_suit(f.hand, "S")
    return max([0, *(place + 1 - len(f.higher(card, f.out)) for place, card in enumerate(spades))])


def reaches_target(f, bid):
    nil = f.rules.blind_nil_value if f.partner in f.state.blind else f.rules.nil_value
    return f.score + f.contract_value(f.team_bid(bid)) + nil * f.nil(f.partner) >= f.rules.target_score


CONTRASTS = {
    "nil_already_lost": lambda f, b, c: (
        f.nil(f.seat)
        and f.must_take_a_trick(f.hand, f.out)
        and f.holds_to_the_end(b)
        and (outranks(f, b, c) or not f.goes_on_top(c))
    ),
    "leave_partner": lambda f, b, c: f.winner == f.partner and only_on_top(f, c, b),
    "secure_trick": lambda f, b, c: f.winner == f.partner and not f.last and only_on_top(f, b, c),
    "win_trick": lambda f, b, c: f.holds_to_the_end(b) and not f.goes_on_top(c),
    "go_on_top": only_on_top,
    "hold_back": lambda f, b, c: f.winner in f.opponents and only_on_top(f, c, b),
    "save_trump": lambda f, b, c: f.suit_of(c) == "S" and (f.suit_of(b) != "S" or only_on_top(f, c, b)),
    "keep_winner": lambda f, b, c: is_top(f, c) and not is_top(f, b) and (f.leads or not f.goes_on_top(c)),
    "play_higher": lambda f, b, c: outranks(f, b, c) and len(f.higher(b, f.out)) < len(f.higher(c, f.out)),
    "keep_higher": lambda f, b, c: outranks(f, c, b) and f.goes_on_top(b) == f.goes_on_top(c),
    "win_cheaply": lambda f, b, c: outranks(f, c, b) and f.holds_to_the_end(b),
    "avoid_trump": lambda f, b, c: only_trumped(f, f.opponents, c, b),
    "lead_for_trump": lambda f, b, c: only_trumped(f, [f.partner], b, c),
    "cash_winner": lambda f, b, c: f.leads and is_top(f, b) and not is_top(f, c),
    "keep_guard": lambda f, b, c: guards(f, c) and not guards(f, b),
    "make_void": lambda f, b, c: is_alone(f, b) and not is_alone(f, c) and f.has(f.seat, "S"),
    "duck": lambda f, b, c: only_on_top(f, c, b),
    "shed_winner": lambda f, b, c: leaves_a_winner(f, c) and not leaves_a_winner(f, b),
    "spend_winner": lambda f, b, c: f.goes_on_top(b) and is_top_spade(f, b) and not is_top_spade(f, c),
    "shed_trump": lambda f, b, c: f.suit_of(b) == "S" != f.suit_of(c),
    "draw_trumps": lambda f, b, c: f.leads and f.suit_of(b) == "S" != f.suit_of(c) and f.of_suit(f.out, "S"),
    "shed_higher": stands_higher,
    "shed_last": lambda f, b, c: is_alone(f, b) and not is_alone(f, c),
    "play_lower": lambda f, b, c: stands_higher(f, c, b) and not f.last,
    "lead_nil_void": lambda f, b, c: only_void(f, [f.partner], b, c),
    "cover_nil": covers,
    "save_cover": lambda f, b, c: f.partner not in (f.winner, *f.later) and stands_higher(f, c, b),
    "under_nil": lambda f, b, c: f.winner in opposing_nils(f) and only_on_top(f, c, b),
    "press_nil": presses_a_nil,
    "lead_nil_suit": lambda f, b, c: only_void(f, opposing_nils(f), c, b),
    "keep_lower": lambda f, b, c: outranks(f, b, c) and not f.lower(c, f.hand),
    "return_lower": lambda f, b, c: stands_higher(f, c, b),
    "nil_pays": lambda f, b, c: b in (0, "blind") and c not in (0, "blind"),
    "nil_too_risky": lambda f, b, c: c in (0, "blind") and b not in (0, "blind"),
    "nil_cannot_be_made": lambda f, b, c: c == 0 and b != 0 and certain_tricks(f) > 0,
    "past_thirteen": lambda f, b, c: f.team_bid(c) > 13 >= f.team_bid(b),
    "reach_200": lambda f, b, c: f.contract_value(f.team_bid(b)) == 200 > f.contract_value(f.team_bid(c)),
    "reach_target": lambda f, b, c: reaches_target(f, b) and not reaches_target(f, c),
    "certain_tricks": lambda f, b, c: b == certain_tricks(f) > c,
    "overbid": lambda f, b, c: c > b,
    "underbid": lambda f, b, c: c < b,
}


def check_sides(f, text):
    assert f.rules.partners or not re.search("partner|team|the opponents", text, re.IGNORECASE)


def check_details(f, text):
    """Each card, seat and count that the sentence mentions."""
    assert set(cards_named(text)) <= {*f.hand, *f.out, f.best}
    check_sides(f, text)
    for owner, card in re.findall(rf"(partner|{'|'.join(SEAT_WORDS)})'s ({_CARD})", text):
        assert (f.partner if owner == "partner" else SEAT_WORDS.index(owner), card) == (f.winner, f.best)
    for owner, suit in re.findall(r"(\w+) has no (\w+)", text):
        assert not f.has(f.partner if owner == "partner" else SEAT_WORDS.index(owner), _SUIT_OF_WORD[suit])
    for card, article, suit in re.findall(rf"({_CARD})(?: is|,) (the|a) top (\w+)", text):
        assert is_top(f, card) and f.suit_of(card) == _SUIT_OF_WORD[suit + "s"]
        assert (article == "a") == bool(f.higher(card, f.hand))
    for card, share, unseen in re.findall(
        rf"({_CARD})(?:, which)? (?:beats|covers) (\w+)(?: of the)? (\d+) unseen", text
    ):
        beaten = {"all": int(unseen), "neither": 0, "none": 0}[share] if share.isalpha() else int(share)
        assert (beaten, int(unseen)) == (len(f.lower(card, f.out)), len(f.of_suit(f.out, f.suit_of(card))))
    for card, threats in re.findall(
        rf"({_CARD})(?:, which| for a later trick: played now, it)? can (?:also )?lose to ([^.]*)", text
    ):
        assert set(cards_named(threats.split("while")[0])) <= set(f.higher(card, f.out))
    for card in re.findall(rf"({_CARD})(?:, which)? (?:beats|covers) both unseen", text):
        assert len(f.lower(card, f.out)) == 2 and is_top(f, card)
    for card, who in re.findall(rf"({_CARD}), which may later have to overtake (\w+)", text):
        assert SEAT_WORDS.index(who) in opposing_nils(f) and f.lower(card, f.out)
    for higher, lower, threats in re.findall(rf"({_CARD}) is harder to beat than ({_CARD}), .* lose to (.*)", text):
        between = [card for card in f.higher(lower, f.out) if card not in f.higher(higher, f.out)]
        assert cards_named(threats) == between or threats.startswith(f"the {len(between)} ")
    for card, suit in re.findall(rf"({_CARD}) trumps, so your partner can safely play any (\w+)", text):
        assert f.suit_of(card) == "S" != f.led == _SUIT_OF_WORD[suit + "s"]
    for card in re.findall(rf"({_CARD}) (?:wins this|is enough to win|takes the|makes sure of this) trick", text):
        assert f.holds_to_the_end(card)
    for card in re.findall(rf"({_CARD}) (?:loses to|leaves (?:it|the Nil|[\w ]+'s {_CARD}) on top)", text):
        assert not f.goes_on_top(card)
    for tricks in re.findall(r"take (\d+) tricks? for certain", text):
        assert int(tricks) == certain_tricks(f)
