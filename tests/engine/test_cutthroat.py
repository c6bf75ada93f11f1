"""The game without partners. Lists are for North, East, South and West."""

import random
from dataclasses import replace

import pytest

from engine.cards import BIG_JOKER, EAST, LITTLE_JOKER, NORTH, SOUTH, WEST, card_names
from engine.dealing import deal
from engine.decks import DECKS
from engine.errors import ConflictingRules, MalformedInput
from engine.notation import parse_cards, parse_pbn
from engine.reducer import apply
from engine.rules import PRESETS, Rules
from engine.scoring import Standing, score_hand
from engine.sides import places
from engine.state import Bid
from tests.engine.helpers import random_hand, random_variant_rules

EVEN_HAND = (3, 3, 4, 3), (3, 3, 4, 3)


def standing(scores=(), bags=(), hand_number=1, **options):
    return Standing(Rules(**PRESETS["cutthroat"] | options), scores, bags, hand_number)


@pytest.mark.parametrize(
    ("before", "bids", "tricks", "scores", "bags"),
    [
        (standing(), (4, 3, 0, 5), (6, 2, 0, 5), (42, -30, 50, 50), (2, 0, 0, 0)),
        (standing(bags=(4, 0, 0, 0)), (2, 0, 4, 4), (3, 2, 4, 4), (-29, -48, 40, 40), (0, 2, 0, 0)),
        (standing(failed_nil_tricks="contract"), (3, 0, 4, 4), (3, 2, 4, 4), (30, -48, 40, 40), (0, 2, 0, 0)),
        (standing(failed_nil_tricks="ignored"), (3, 0, 4, 4), (3, 2, 4, 4), (30, -50, 40, 40), (0, 0, 0, 0)),
        (standing(ten_for_200=True), (10, 1, 1, 1), (10, 1, 1, 1), (200, 10, 10, 10), (0, 0, 0, 0)),
        (standing(ten_for_200=True), (5, 1, 5, 2), (5, 1, 5, 2), (50, 10, 50, 20), (0, 0, 0, 0)),
    ],
)
def test_each_seat_is_scored_as_a_team_of_one(before, bids, tricks, scores, bags):
    result = score_hand(before, bids, tricks)
    assert (result.after.scores, result.after.bags, result.end_reason, result.places) == (scores, bags, None, None)


@pytest.mark.parametrize(
    ("before", "scores", "end_reason", "winner", "by_place"),
    [
        (standing((270, 100, 260, 0)), (300, 130, 300, 30), None, None, None),
        (standing((280, 100, 100, 0)), (310, 130, 140, 30), "target_score", NORTH, (1, 3, 2, 4)),
        (standing((0, 100, 90, 280)), (30, 130, 130, 310), "target_score", WEST, (4, 2, 2, 1)),
        (standing((270, 100, 260, 0), max_hands=1), (300, 130, 300, 30), "max_hands", None, (1, 3, 1, 4)),
        (standing((0, 10, -200, 0), losing_score=-100), (30, 40, -160, 30), "losing_score", EAST, (2, 1, 4, 2)),
        (standing((10, 10, -200, 0), losing_score=-100), (40, 40, -160, 30), None, None, None),
    ],
)
def test_the_highest_score_wins_unless_it_is_shared(before, scores, end_reason, winner, by_place):
    result = score_hand(before, *EVEN_HAND)
    assert (result.after.scores, result.end_reason, result.winner, result.places) == (
        scores,
        end_reason,
        winner,
        by_place,
    )


def test_a_boston_is_one_seats_thirteen_tricks_and_takes_first_place():
    before = standing((250, 200, -200, 100), boston_wins=True)
    result = score_hand(before, (1, 1, 9, 1), (0, 0, 13, 0))
    assert (result.end_reason, result.winner, result.places) == ("boston", SOUTH, (2, 3, 1, 4))
    assert score_hand(before, (1, 1, 9, 1), (4, 0, 9, 0)).end_reason is None


def test_those_who_are_put_last_keep_their_order_among_themselves():
    assert places((300, 10, 200, 10), last=(0, 2)) == (3, 1, 4, 1)


def test_only_a_seat_far_enough_behind_the_leader_is_dealt_face_down():
    assert deal(standing((150, 50, 51, 100), blind_nil=True), NORTH, 1).face_down == (EAST,)


def test_any_number_of_seats_may_bid_blind_nil_and_no_cards_are_passed():
    state = deal(standing((150, 0, 0, 0), blind_nil=True), NORTH, 1)
    for action in (Bid(0, True), Bid(0, True), Bid(0, True), Bid(13)):
        state = apply(state, action)
    assert (state.blind, state.phase) == ((EAST, SOUTH, WEST), "playing")


@pytest.mark.parametrize("option", [{"bidding": "suicide"}, {"nil_pass": 1}, {"min_team_bid": 4}, {"max_team_bid": 13}])
def test_an_option_for_partners_is_refused_with_both_names(option):
    with pytest.raises(ConflictingRules, match=rf"{next(iter(option))}.* cannot be used with partners false"):
        Rules(partners=False, **option)


def test_a_seats_score_depends_on_no_other_seat():
    rng, checked = random.Random(1), 0
    while checked < 60:
        if (rules := random_variant_rules(rng)).partners:
            continue
        last = random_hand(rng, rules)[-1]
        for seat in range(4):
            bids, tricks = (last.bids[seat],) * 4, (last.tricks_won[seat],) * 4
            alone = score_hand(last.standing, bids, tricks, [seat] if seat in last.blind else [])
            assert alone.lines[seat] == last.result.lines[seat]
        checked += 1


def test_a_standing_starts_every_side_at_zero():
    assert Standing(replace(Rules(), partners=False))[1:3] == ((0, 0, 0, 0), (0, 0, 0, 0))
    assert Standing()[1:3] == ((0, 0), (0, 0))


def test_the_jokers_ace_deck_keeps_the_two_of_diamonds_as_a_diamond():
    deck = DECKS["jokers_ace"]
    assert card_names(deck.trumps) == ["BJ", "LJ", *(f"{rank}S" for rank in "AKQJT98765432")]
    assert [name for name in card_names(deck.cards) if name[0] == "2"] == ["2S", "2D"]


def test_a_fifth_pbn_group_holds_the_jokers():
    hands = parse_pbn("N:AK4.T9.8765.32.HL Q.Q.Q.Q. J.J.J.J.l")
    assert hands[NORTH] == [*parse_cards("AS KS 4S TH 9H 8D 7D 6D 5D 3C 2C"), BIG_JOKER, LITTLE_JOKER]
    assert (len(hands[EAST]), hands[SOUTH][-1]) == (4, LITTLE_JOKER)
    for wrong in ("N:AK4.T9.8765.32.A", "N:AKH.T9.8765.32", "N:A.K.Q.J.H.L"):
        with pytest.raises(MalformedInput, match="fifth group"):
            parse_pbn(wrong)
