"""Positions as callers give them, with some hands unknown."""

import random
from itertools import combinations

import pytest

from engine.cards import DECK, SEAT_NAMES, mask_of, members
from engine.errors import CardNotHeld, IllegalAction, InvalidPosition, MustFollowSuit, SpadesNotBroken
from engine.position import build_state
from engine.reducer import apply
from engine.rules import Rules
from engine.scoring import Standing
from engine.state import Play
from engine.view import movers_view, visible_state
from tests.engine.helpers import play, position, random_hand

HAND = "AS KS 4S QH 9H 3H KD 8D 2D AC JC 7C 5C"
OTHER_HAND = "QS JS 5S AH KH 2H AD QD 3D KC QC 8C 6C"
BIDS = (3, 3, 3, 3)


@pytest.mark.parametrize("turned", range(4))
@pytest.mark.parametrize(
    ("hands", "bids", "plays", "detail"),
    [
        ({"N": HAND.replace("KS", "AS")}, (), "", "AS is in {N}'s hand twice"),
        ({"N": HAND, "E": OTHER_HAND.replace("QS", "AS")}, (), "", "AS is in the hands of both"),
        ({"N": HAND.replace("AS", "")}, (), "", "{N}'s hand has 12 cards"),
        ({"N": HAND + " 2S"}, (), "", "{N}'s hand has 14 cards"),
        ({"N": "AS KS"}, BIDS, "AC", "the 12 still held, or the 13 dealt"),
        ({"N": HAND.replace("AS", "")}, BIDS, "AC", "AC is in {N}'s hand, but has been played"),
        ({"N": HAND}, BIDS, "2C", "{N} played 2C, which is not among"),
        ({"N": HAND}, BIDS, "AC JC", "JC is in {N}'s hand, but {E} played it"),
        ({"N": HAND}, BIDS, "AC 2C 2C", "{S} cannot play 2C: it has been played"),
        ({"N": HAND}, (3, 3, 3), "AC", "before {W} had bid"),
        ({"N": HAND}, (3, 14), "", "{E} cannot bid 14"),
        ({"E": HAND}, BIDS, "2C 2D", "{E} holds AC, but playing 2D to trick 1 is legal only with no clubs"),
        ({"N": HAND}, BIDS, "AC 2D 2C 3C JC 4C", "{E} cannot play 4C: that seat has shown that it has no clubs"),
        ({"N": HAND}, BIDS, "AC 4D 5D 6D", "No deal fits.*showed out of clubs"),
        ({"E": HAND}, BIDS, "2S", "^{N} led 2S to trick 1 before spades were broken.*spade_lead.*No deal fits"),
        ({"N": HAND}, BIDS, "AS", "^{N} led AS to trick 1 before spades were broken.*{N} holds QH"),
    ],
)
def test_a_position_that_no_game_reaches_is_refused_by_name(turned, hands, bids, plays, detail):
    names = {letter: SEAT_NAMES[(seat + turned) % 4] for seat, letter in enumerate("NESW")}
    with pytest.raises(InvalidPosition, match=detail.format(**names)):
        position(hands, bids, plays, turned=turned)


@pytest.mark.parametrize("dealer", range(4))
def test_a_bid_out_of_turn(dealer):
    early = (dealer + 2) % 4
    with pytest.raises(InvalidPosition, match=f"{SEAT_NAMES[early]} bid out of turn"):
        build_state(Standing(), dealer, {}, {early: 3}, [])


def test_bids_against_the_house_rules():
    with pytest.raises(InvalidPosition, match="min_team_bid is 4"):
        position({}, (1, 3, 1), standing=Standing(Rules(min_team_bid=4)))


def test_more_plays_than_a_deck_has():
    with pytest.raises(InvalidPosition, match="53 cards"):
        build_state(Standing(), 0, {}, dict(enumerate(BIDS)), [*range(52), 0])


def test_any_real_state_is_rebuilt_from_any_of_its_hands_in_either_form():
    rng = random.Random(1)
    for _ in range(20):
        for state in random_hand(rng):
            known = rng.sample(range(4), rng.randint(1, 4))
            hands = {seat: members(rng.choice([state.hands[seat], state.dealt(seat)])) for seat in known}
            bids = {seat: bid for seat, bid in enumerate(state.bids) if bid >= 0}
            expected = tuple(hand if seat in known else None for seat, hand in enumerate(state.hands))
            assert build_state(state.standing, state.dealer, hands, bids, state.plays) == state._replace(hands=expected)


def test_an_unknown_hand_has_bids_but_no_list_of_cards():
    assert len(position({"S": HAND}, ()).legal_actions()) == 14
    state = position({"S": HAND})
    assert state.legal_actions() is None
    with pytest.raises(InvalidPosition, match="North's turn"):
        movers_view(state)


@pytest.mark.parametrize(
    ("plays", "card", "error"),
    [("", "AS", CardNotHeld), ("", "2S", SpadesNotBroken), ("2C 4D AC", "5D", None), ("2C", "2C", CardNotHeld)],
)
def test_a_card_from_an_unknown_hand(plays, card, error):
    state = position({"S": HAND}, plays=plays)
    if error is None:
        assert apply(state, play(card)).turn == 2
    else:
        with pytest.raises(error, match=card):
            apply(state, play(card))


def test_the_only_seat_that_can_hold_a_suit_must_follow_it():
    with pytest.raises(MustFollowSuit):
        apply(position({"N": HAND}, plays="AC 4D 5D"), play("6D"))


def fitting_deals(state):
    """Every way to give the unseen cards to the unknown hands."""
    if None not in state.hands:
        yield state
        return
    seat = state.hands.index(None)
    for hand in combinations(members(state.unseen & ~state.voids[seat]), state.cards_left(seat)):
        yield from fitting_deals(state._replace(hands=(*state.hands[:seat], mask_of(hand), *state.hands[seat + 1 :])))


def test_an_unknown_hand_may_play_exactly_the_cards_that_some_deal_allows():
    rng = random.Random(2)
    for _ in range(60):
        state = random_hand(rng)[rng.randrange(45, 55)]
        seen = visible_state(state, (state.turn + rng.randint(1, 3)) % 4)
        possible = {card for full in fitting_deals(seen) for card in members(full.legal_mask())}
        accepted = set()
        for card in members(DECK):
            try:
                apply(seen, Play(card))
            except IllegalAction:
                continue
            accepted.add(card)
        assert accepted == possible
