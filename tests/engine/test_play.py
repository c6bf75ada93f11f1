"""Bids and cards, one at a time."""

import random

import pytest

from engine.cards import members
from engine.dealing import deal, deal_next, shuffled_hands
from engine.errors import CardNotHeld, GameIsOver, IllegalBid, MustFollowSuit, SpadesNotBroken, WrongPhase
from engine.events import GameOver, HandScored, Played, TrickWon, latest_events
from engine.notation import parse_cards
from engine.reducer import apply
from engine.rules import Rules
from engine.scoring import Standing
from engine.state import Bid, Trick
from tests.engine.helpers import cards, play, position, random_hand

every_seat = pytest.mark.parametrize("turned", range(4))

HAND = "AS KS 4S QH 9H 3H KD 8D 2D AC JC 7C 5C"


def under(**rules):
    return Standing(Rules(**rules))


def leading_with(hand, turned, **rules):
    """North is to lead from just these cards, with spades unbroken."""
    state = position({"N": HAND}, turned=turned, standing=under(**rules))
    return state._replace(hands=tuple(held and cards(hand) for held in state.hands))


@every_seat
def test_only_a_hand_of_spades_may_lead_them_unbroken(turned):
    assert leading_with("JS 6S 4S", turned).legal_mask() == cards("JS 6S 4S")
    mixed = leading_with("JS 6S 4D", turned)
    assert mixed.legal_mask() == cards("4D")
    with pytest.raises(SpadesNotBroken, match="JS"):
        apply(mixed, play("JS"))
    assert leading_with("JS 6S 4D", turned, spade_lead="any_time").legal_mask() == cards("JS 6S 4D")


@every_seat
def test_trumping_breaks_spades(turned):
    state = position({}, plays="AC 2C 3C 2S", turned=turned)
    assert state.spades_broken
    assert state.turn == (3 + turned) % 4
    state = state._replace(hands=tuple(cards("9S 4D") if seat == state.turn else None for seat in range(4)))
    assert state.legal_mask() == cards("9S 4D")


@every_seat
@pytest.mark.parametrize(("spade_lead", "broken"), [("after_trump", False), ("after_any_spade", True)])
def test_a_forced_lead_breaks_spades_only_by_house_rule(turned, spade_lead, broken):
    # North runs out of other suits after one trick, and East then takes a spade trick.
    north = "AC 2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS"
    plays = "AC 2C 3C 4C 2S AS 2H 3H"
    state = position({"N": north}, plays=plays, turned=turned, standing=under(spade_lead=spade_lead))
    assert state.spades_broken is broken
    assert state.turn == (1 + turned) % 4


@every_seat
@pytest.mark.parametrize(
    ("trick", "winner"),
    [
        ("7D KD 2D AC", 1),
        ("2D AC AH KC", 0),
        ("AD KD 2S QD", 2),
        ("AD 3S 2S 4S", 3),
        ("AD 3S 2S KD", 1),
        ("9D TD JD 2D", 2),
    ],
)
def test_the_winner_of_a_trick_leads_next(turned, trick, winner):
    state = position({}, plays=trick, first="W", turned=turned)
    seat = (3 + turned + winner) % 4
    assert state.turn == seat
    assert state.tricks_won == tuple(int(each == seat) for each in range(4))
    assert state.last_trick == Trick((3 + turned) % 4, tuple(parse_cards(trick)))


@every_seat
def test_a_seat_must_follow_suit_with_a_card_that_it_holds(turned):
    state = position({"E": HAND}, plays="4H", turned=turned)
    assert state.legal_actions() == [play("QH"), play("9H"), play("3H")]
    with pytest.raises(MustFollowSuit, match="hearts were led"):
        apply(state, play("AS"))
    for card in ("AH", "4H"):
        with pytest.raises(CardNotHeld, match=card):
            apply(state, play(card))


@pytest.mark.parametrize("dealer", range(4))
def test_the_dealers_left_bids_first_and_leads_first(dealer):
    state, turns = deal(Standing(), dealer, 1), []
    for _ in range(4):
        turns.append(state.turn)
        state = apply(state, Bid(13))
    assert [*turns, state.turn] == [(dealer + offset) % 4 for offset in range(1, 6)]
    assert state.phase == "playing"


@every_seat
@pytest.mark.parametrize(
    ("rules", "earlier", "low", "high", "cause"),
    [
        ({}, (), 0, 13, "13 tricks"),
        ({}, (13, 1), 0, 13, "13 tricks"),
        ({"nil_allowed": False}, (), 1, 13, "nil_allowed"),
        ({"min_team_bid": 4}, (), 0, 13, "13 tricks"),
        ({"min_team_bid": 4}, (1, 5), 3, 13, "min_team_bid"),
        ({"min_team_bid": 4}, (4, 1), 0, 13, "13 tricks"),
        ({"max_team_bid": 10}, (), 0, 10, "max_team_bid"),
        ({"max_team_bid": 10}, (6, 1), 0, 4, "max_team_bid"),
        ({"max_team_bid": 10, "nil_allowed": False}, (), 1, 9, "max_team_bid"),
        ({"min_team_bid": 7, "max_team_bid": 7}, (2, 2), 5, 5, "min_team_bid"),
    ],
)
def test_the_range_of_bids(turned, rules, earlier, low, high, cause):
    state = position({}, earlier, turned=turned, standing=under(**rules))
    assert members(state.legal_mask()) == list(range(low, high + 1))
    refusals = ""
    for bid in (low - 1, high + 1):
        with pytest.raises(IllegalBid, match=f"from {low} to {high}") as refused:
            apply(state, Bid(bid))
        refusals += str(refused.value)
    assert cause in refusals


def test_an_action_of_the_wrong_kind_is_refused():
    with pytest.raises(WrongPhase, match="must bid"):
        apply(position({"N": HAND}, ()), play("AC"))
    with pytest.raises(IllegalBid, match="must play a card"):
        apply(position({"N": HAND}), Bid(3))


def test_the_last_card_of_a_game():
    for seed in range(8):
        over = random_hand(random.Random(seed), Rules(max_hands=1))[-1]
        assert [type(event) for event in latest_events(over)] == [Played, TrickWon, HandScored, GameOver]
        assert over.last_trick.cards == over.plays[-4:]
        assert (over.phase, over.turn, over.legal_actions()) == ("game_over", None, [])
        assert deal_next(over, seed) is None
        with pytest.raises(GameIsOver):
            apply(over, play("AS"))


def test_the_next_hand_carries_the_score_and_moves_the_deal():
    over = random_hand(random.Random(1))[-1]._replace(standing=Standing())
    with pytest.raises(WrongPhase, match="Deal the next"):
        apply(over, Bid(3))
    following = deal_next(over, 1)
    assert (following.dealer, following.standing) == ((over.dealer + 1) % 4, over.result.after)


def test_a_seed_fixes_each_hand_and_no_seed_fixes_none():
    assert shuffled_hands(1, 1) == shuffled_hands(1, 1)
    deals = [shuffled_hands(*key) for key in [(1, 1), (1, 2), (2, 1), (-1, 1), (None, 1), (None, 1)]]
    assert len(set(deals)) == len(deals)
