"""Casual and Regular under the options beyond the classic game."""

import random

import pytest

from engine.bots import choose, decide
from engine.bots.etiquette import candidates
from engine.bots.regular.odds import lacks, must_beat
from engine.bots.situation import Situation
from engine.cards import DIAMONDS, EAST, NORTH, PRINTED_NAMES, SOUTH, SPADES, TRUMPS, WEST, members
from engine.reducer import apply
from engine.rules import Rules
from engine.scoring import Standing
from engine.state import Bid, Look
from engine.view import movers_view
from tests.engine.bots.test_rule_bots import HOPELESS, MIDDLING, TWO_TRICKS, both_levels, move
from tests.engine.helpers import cards, position, random_hand, random_variant_rules, reshuffled

STRONG = "AS KS QS 9S 4S AH KH 4H AD 5D 3D 4C 3C"


def under(scores=(0, 0), **rules):
    return Standing(Rules(**rules), scores)


def with_other_passes(rng, state, viewer):
    """The same state to `viewer`, with other cards in the opponents' passes."""
    theirs = state.sides.opponents(viewer)
    pool = members(sum(state.hands[seat] | state.played[seat] for seat in theirs))
    passes = zip(state.passers, state.passes, strict=False)
    return state._replace(passes=tuple(rng.choice(pool) if seat in theirs else card for seat, card in passes))


@both_levels
def test_moves_are_legal_and_blind_to_hidden_cards_under_any_options(level):
    rng, kinds = random.Random(1), set()
    for _ in range(50):
        for state in random_hand(rng, random_variant_rules(rng))[:-1]:
            decision = decide(movers_view(state), level)
            assert decision.action in state.legal_actions()
            disguised = reshuffled(rng, with_other_passes(rng, state, state.turn), state.turn)
            assert decide(movers_view(disguised), level) == decision
            kinds.add(type(decision.action).__name__)
    assert kinds == {"Look", "Bid", "Pass", "Play"}


def test_what_a_seat_works_out_about_the_other_hands_is_true():
    rng = random.Random(2)
    for _ in range(60):
        for state in random_hand(rng, random_variant_rules(rng))[-53:-1]:
            now = Situation(movers_view(state))
            for seat in now.others:
                hand = state.hands[seat]
                assert now.known[seat] & hand == now.known[seat]
                assert now.possible[seat] & hand == hand
                assert now.trumps[seat] in (-1, (hand & TRUMPS).bit_count())


@both_levels
@pytest.mark.parametrize(
    ("standing", "earlier", "blind"),
    [
        pytest.param(under(blind_nil=True, blind_nil_behind=None, blind_nil_pass=0), (3, 3), False, id="level"),
        pytest.param(under((450, 200), blind_nil=True, blind_nil_behind=None), (3, 3), False, id="far ahead"),
        pytest.param(under((100, 420), blind_nil=True), (4, 3), True, id="far behind"),
        pytest.param(under((330, 460), blind_nil=True), (4, 3), True, id="the last chance"),
        pytest.param(under((100, 220), blind_nil=True, blind_nil_value=20), (4, 3), False, id="worth little"),
        pytest.param(under((0, 150), blind_nil=True), (0, 3), False, id="beside a Nil"),
    ],
)
def test_blind_nil_follows_the_score(level, standing, earlier, blind):
    looked = "NE" if standing.rules.blind_nil_behind is None else "N"
    view = movers_view(position({"S": STRONG}, earlier, standing=standing, looked=looked))
    assert choose(view, level) == (Bid(0, blind=True) if blind else Look())


def passed(level, state):
    """The cards that the mover passes, one after another."""
    given = []
    for _ in range(state.passes_left):
        action = choose(movers_view(state), level)
        given.append(PRINTED_NAMES[action.card])
        state = apply(state, action)
    return set(given)


@both_levels
@pytest.mark.parametrize(
    ("deck", "hand", "worst"),
    [
        ("standard", "AS 3S KH 7D 4D 3D 2D AC 6C 5C 4C 3C 2C", {"AS", "KH"}),
        ("standard", "3S AH KH 7D 4D 3D 2D AC 6C 5C 4C 3C 2C", {"AH", "KH"}),
        ("jokers_deuces", "LJ 2D 3S AH 5H 4H 3H 7D 4D 3D 5C 4C 3C", {"LJ", "2D"}),
    ],
)
def test_a_nil_passes_its_most_dangerous_cards(level, deck, hand, worst):
    assert passed(level, position({"N": hand}, (0, 3, 4, 3), standing=under(deck=deck, nil_pass=2))) == worst


@both_levels
def test_the_partner_passes_back_low_side_cards(level):
    hand = "AS KS 9S 2S AH KH 9H 3H QD 9D 2D KC TC 8C 7C"
    state = position({"S": hand}, (0, 3, 4, 3), standing=under(nil_pass=2), passes="AS KH")
    assert passed(level, state) == {"3H", "2D"}


def covering(plays):
    """South took AH and KH from North's Nil, and gave back 2D and 2C."""
    hand = "9S 8S 7S AH KH 9H 8H QD 9D 4D TC 8C 7C"
    return position({"S": hand}, (3, 4, 3, 0), plays, first="E", standing=under(nil_pass=2), passes="AH KH 2D 2C")


def test_a_passed_card_is_remembered():
    now = Situation(movers_view(covering("KD")))
    assert now.known[NORTH] == cards("2D 2C")
    assert (lacks(now, NORTH, cards("2D")), lacks(now, WEST, cards("2D 2C"))) == (0, 1)


def test_a_nil_that_was_passed_a_low_card_needs_no_cover():
    view = movers_view(covering("5D"))
    assert PRINTED_NAMES[choose(view, "casual").card] != "QD"
    assert must_beat(Situation(view), NORTH, DIAMONDS, view.table.led) == 0


@both_levels
def test_jokers_are_counted(level):
    jokers, low_cards = under(deck="jokers_deuces"), "8H 7H 4H 9D 6D 5D 9C 8C 5C"
    assert move(level, "N", f"BJ LJ 2S 2D {low_cards}", (), standing=jokers) >= 4
    assert move(level, "N", f"AS KS QS JS {low_cards}", (), standing=jokers) <= 2
    assert (
        move(
            level,
            "W",
            f"BJ 2D 4S 3S {low_cards}",
            (3, 3, 3, 3),
            "AS KS 5S",
            standing=under(deck="jokers_deuces", spade_lead="any_time"),
        )
        == "2D"
    )


@pytest.mark.parametrize(
    ("trump", "rules", "partner_bid", "nil_is_polite"),
    [
        ("AS", {"deck": "jokers"}, 3, True),
        ("BJ", {"deck": "jokers"}, 3, False),
        ("AS", {"nil_pass": 1}, 3, True),
        ("AS", {"nil_pass": 1}, 0, False),
        ("AS", {"bidding": "suicide"}, 4, True),
    ],
)
def test_no_nil_with_the_top_trump_unless_it_is_forced_or_can_be_passed(trump, rules, partner_bid, nil_is_polite):
    hand = f"{trump} 3H 4H 5H 6H 3D 4D 5D 6D 3C 4C 5C 6C"
    view = movers_view(position({"S": hand}, (partner_bid, 4), standing=under(**rules)))
    assert candidates(view) & 1 == nil_is_polite


def test_a_partners_winner_is_not_trumped_with_a_joker_or_a_promoted_deuce():
    side_cards = "AH 9H 8H 4H 3H QD 9D 7D 6D 3D"
    state = position({"W": f"BJ 2D 5S {side_cards}"}, plays="3C 9C 4C", standing=under(deck="jokers_deuces"))
    assert candidates(movers_view(state)) == cards(side_cards)


def test_mirror_and_whiz_bids_count_the_spades():
    now = Situation(movers_view(position({"N": MIDDLING}, (3, 0, 4, 6), standing=under(bidding="mirror"))))
    assert now.is_void(EAST, SPADES)
    assert lacks(now, WEST, cards("AS")) == pytest.approx(0.4)
    # A Whiz Nil shows nothing itself, and the other bids give it away.
    now = Situation(movers_view(position({"N": MIDDLING}, (3, 0, 4, 4), standing=under(bidding="whiz"))))
    assert [now.trumps[seat] for seat in (EAST, SOUTH, WEST)] == [2, 4, 4]


@both_levels
def test_a_partners_trump_is_left_alone_when_the_bids_show_that_it_wins(level):
    hand, standing = "AS KS 2S AH 9H 8H 4H 3H QD 9D KC TC 3C", under(bidding="mirror", spade_lead="any_time")
    assert move(level, "S", hand, (10, 0, 3, 0), "9S 2H", standing=standing) == "2S"


@both_levels
@pytest.mark.parametrize(("bidding", "strong"), [("whiz", {5}), ("suicide", {5, 6, 7, 8})])
def test_restricted_bids_follow_the_hand(level, bidding, strong):
    assert move(level, "N", HOPELESS, (), standing=under(bidding=bidding)) == 0
    assert move(level, "N", STRONG, (), standing=under(bidding=bidding)) in strong


@both_levels
def test_it_stretches_to_ten_only_when_that_pays_200(level):
    hand = "AS KS 9S 4S AH 8H 4H 9D 5D 3D 8C 4C 3C"
    usual, stretched = (move(level, "S", hand, (5, 1), standing=under(ten_for_200=pays)) for pays in (False, True))
    assert usual < 5 == stretched


@both_levels
def test_it_bids_more_when_a_set_costs_nothing(level):
    rng = random.Random(1)
    hands = [" ".join(PRINTED_NAMES[card] for card in rng.sample(range(52), 13)) for _ in range(40)]
    careful, bold = (
        sum(move(level, "N", hand, (), standing=under(set_score=score, nil_allowed=False)) for hand in hands)
        for score in ("minus_bid", "zero")
    )
    assert bold > careful


@both_levels
def test_it_takes_tricks_past_its_contract_in_an_unbid_hand_and_for_a_boston(level):
    plays = TWO_TRICKS + "2H TH"
    assert move(level, "S", MIDDLING, (), plays, standing=under(first_hand_bids_itself=True)) == "AH"
    hand = "AS KS QS JS TS 9S AH 3H KD QD 9D KC 3C"
    for boston_wins, card in ((False, "3H"), (True, "AH")):
        assert move(level, "S", hand, (1, 6, 1, 6), plays, standing=under(boston_wins=boston_wins)) == card


def test_regular_takes_a_bag_only_if_it_scores():
    for bag_value, card in ((1, "AH"), (-1, "9H")):
        standing = under(bag_limit=None, bag_value=bag_value)
        assert move("regular", "S", MIDDLING, (1, 1, 1, 1), TWO_TRICKS + "2H TH", standing=standing) == card
