"""Worked cases of the variants. North and South are the team in question."""

import pytest

from engine.cards import NORTH, SOUTH, WEST, card_names, members
from engine.decks import DECKS
from engine.errors import (
    CardNotHeld,
    CardNotInDeck,
    ConflictingRules,
    IllegalBid,
    InvalidPosition,
    WrongPhase,
)
from engine.events import BidMade, Looked, latest_events
from engine.legality import NO_BID
from engine.notation import parse_card
from engine.reducer import apply
from engine.rules import PRESETS, Rules
from engine.scoring import Standing, score_hand
from engine.state import Bid, Look, Pass
from engine.view import movers_view, visible_state
from tests.engine.helpers import cards, play, position

HAND = "AS 9S 3S KH 9H 4H QD 8D 3D JC 7C 5C 4C"
BLIND = Bid(0, blind=True)


def under(scores=(0, 0), **rules):
    return Standing(Rules(**rules), scores)


BEHIND = under((0, 100), blind_nil=True)


def give(name):
    return Pass(parse_card(name))


def after(state, *actions):
    for action in actions:
        state = apply(state, action)
    return state


@pytest.mark.parametrize(
    ("standing", "bids", "tricks", "blind", "score", "bags"),
    [
        (BEHIND, (0, 4), (0, 5), [NORTH], 241, 1),
        (BEHIND, (0, 4), (1, 4), [NORTH], -159, 1),
        (under((0, 100), blind_nil=True, blind_nil_value=300), (0, 0), (0, 0), [SOUTH], 400, 0),
        (under(ten_for_200=True), (6, 4), (6, 5), [], 201, 1),
        (under(ten_for_200=True), (6, 4), (5, 4), [], -100, 0),
        (under(ten_for_200=True), (5, 4), (5, 5), [], 91, 1),
        (under(set_score="zero"), (4, 0), (3, 1), [], -99, 1),
        (under(bag_value=-1), (3, 2), (4, 3), [], 48, 2),
        (under(bag_value=0, bag_limit=2), (3, 2), (4, 3), [], -50, 0),
        (under(first_hand_bids_itself=True), (NO_BID, NO_BID), (5, 3), [], 80, 0),
    ],
)
def test_scores(standing, bids, tricks, blind, score, bags):
    theirs = NO_BID if NO_BID in bids else 3
    result = score_hand(
        standing, (bids[0], theirs, bids[1], theirs), (tricks[0], 13 - sum(tricks), tricks[1], 0), blind
    )
    assert (result.after.scores[0], result.after.bags[0]) == (score, bags)


@pytest.mark.parametrize("team", [0, 1])
def test_a_boston_wins_whatever_the_score(team):
    def by_team(ours, theirs):
        return (theirs, ours) if team else (ours, theirs)

    hand = (by_team(4, 1) * 2, by_team(7, 0) + by_team(6, 0))
    result = score_hand(under(by_team(0, 490), boston_wins=True), *hand)
    assert (result.winner, result.end_reason) == (team, "boston")
    assert score_hand(under(by_team(0, 600), boston_wins=True), *hand).winner == team
    assert score_hand(under(by_team(0, 490)), *hand).end_reason is None


@pytest.mark.parametrize(
    ("deck", "top", "left_out"),
    [
        ("jokers", "BJ LJ AS", "2C 2D"),
        ("jokers_deuce", "BJ LJ 2S AS", "2D 2H"),
        ("jokers_deuces", "BJ LJ 2S 2D AS", "2C 2H"),
        ("jokers_deuces_diamond", "BJ LJ 2D 2S AS", "2C 2H"),
    ],
)
def test_each_deck_has_52_cards_and_its_own_trumps(deck, top, left_out):
    names = card_names(DECKS[deck].cards)
    assert len(set(names)) == 52
    assert " ".join(names).startswith(f"{top} KS")
    assert card_names(DECKS[deck].trumps)[-1] == ("2S" if deck == "jokers" else "3S")
    for name in left_out.split():
        with pytest.raises(CardNotInDeck, match=f"{name} is not in the deck {deck}"):
            DECKS[deck].own(parse_card(name))


def test_a_promoted_deuce_is_no_diamond():
    hand = "2D 5C 6C 7C 8C 9C TC JC QC KC AC 3C 4C"
    state = position({"E": hand}, plays="9D", standing=under(deck="jokers_deuces"))
    assert {"2D", "5C"} <= set(card_names(state.legal_mask()))
    state = after(state, play("2D"), play("AD"), play("KD"))
    assert (state.tricks_won, state.spades_broken) == ((0, 1, 0, 0), True)


def test_a_promoted_deuce_must_follow_spades():
    standing = under(deck="jokers_deuces", spade_lead="any_time")
    state = position({"E": "2D 7D 6C 7C 8C 9C TC JC QC KC AC 3C 4C"}, plays="AS", standing=standing)
    assert card_names(state.legal_mask()) == ["2D"]
    assert apply(state, play("2D")).trick.winning()[0] == 1


def test_a_joker_is_not_led_before_spades_are_broken():
    state = position({"N": "BJ 4H LJ AS KS QS JS TS 9S 8S 7S 6S 5S"}, standing=under(deck="jokers"))
    assert card_names(state.legal_mask()) == ["4H"]


@pytest.mark.parametrize(
    ("rules", "hand", "earlier", "legal"),
    [
        ({"bidding": "whiz", "deck": "jokers"}, HAND.replace("AS", "BJ"), (), [0, 3]),
        ({"bidding": "mirror"}, HAND, (), [3]),
        ({"bidding": "mirror"}, HAND.replace("AS 9S 3S", "2H 2D 2C"), (), [0]),
        ({"bidding": "suicide"}, HAND, (), [0, *range(4, 14)]),
        ({"bidding": "suicide"}, HAND, (5, 0), [0]),
        ({"bidding": "suicide"}, HAND, (0, 4), list(range(4, 14))),
    ],
)
def test_restricted_bids(rules, hand, earlier, legal):
    state = position({"S" if earlier else "N": hand}, earlier, standing=under(**rules))
    assert members(state.legal_mask()) == legal
    with pytest.raises(IllegalBid, match=f"bidding is {rules['bidding']}"):
        apply(state, Bid(2))


def test_a_blind_bid_needs_the_team_to_be_far_enough_behind():
    with pytest.raises(IllegalBid, match="blind_nil_behind is 100"):
        apply(position({"N": HAND}, (), standing=under((1, 100), blind_nil=True)), BLIND)
    with pytest.raises(IllegalBid, match="blind_nil is false"):
        apply(position({"N": HAND}, ()), BLIND)
    assert position({}, (), standing=under((300, 0), blind_nil=True, blind_nil_behind=None)).face_down == (0, 1, 2, 3)


def test_a_face_down_seat_bids_blind_or_looks_and_then_bids():
    state = position({"N": HAND}, (), standing=BEHIND)
    assert state.legal_actions() == [BLIND, Look()]
    assert movers_view(state).hand == 0
    assert visible_state(state, NORTH).hands == (None,) * 4
    for refused in (Bid(3), Bid(0), Bid(3, blind=True)):
        with pytest.raises(IllegalBid):
            apply(state, refused)

    looked = apply(state, Look())
    assert latest_events(looked) == [Looked(NORTH, cards(HAND))]
    assert (looked.turn, looked.face_down, movers_view(looked).hand) == (NORTH, (SOUTH,), cards(HAND))
    for refused in (BLIND, Look()):
        with pytest.raises(IllegalBid, match="has looked"):
            apply(looked, refused)


def test_the_partners_choice_lapses_after_a_blind_nil_or_a_bid_that_rules_out_nil():
    state = apply(position({"N": HAND}, (), standing=BEHIND), BLIND)
    assert latest_events(state) == [BidMade(NORTH, 0, True), Looked(NORTH, cards(HAND)), Looked(SOUTH, None)]

    looked = apply(position({}, (), standing=under((0, 100), blind_nil=True, min_team_bid=4)), Look())
    assert apply(looked, Bid(4)).face_down == (SOUTH,)
    assert latest_events(apply(looked, Bid(3))) == [BidMade(NORTH, 3), Looked(SOUTH, None)]


def test_the_nil_passes_first_and_a_card_may_come_back():
    state = position({"N": HAND}, (0, 3, 4, 3), blind="N", standing=BEHIND)
    assert (state.phase, state.turn, state.passes_left, len(state.legal_actions())) == ("passing", NORTH, 2, 13)
    with pytest.raises(WrongPhase, match="North must pass"):
        apply(state, play("4H"))
    state = after(state, give("AS"), give("KH"))
    assert (state.turn, state.cards_left(NORTH), state.cards_left(SOUTH)) == (SOUTH, 11, 15)
    with pytest.raises(CardNotHeld, match="North holds it"):
        apply(state, give("9S"))
    state = after(state, give("2C"), give("KH"))
    assert (state.phase, state.turn, state.dealt(NORTH)) == ("playing", NORTH, cards(HAND))
    assert (state.hands[NORTH], state.passed_to(SOUTH)) == (cards(HAND.replace("AS", "2C")), cards("AS"))
    assert visible_state(state, WEST).passes == visible_state(state, None).passes == (None,) * 4


@pytest.mark.parametrize(
    ("bids", "passers"),
    [((3, 0, 0, 3), "EWSN"), ((0, 3, 3, 0), "NSWE"), ((0, 3, 0, 3), ""), ((3, 3, 3, 3), "")],
)
def test_teams_with_one_nil_pass_in_the_order_of_those_nils(bids, passers):
    assert "".join("NESW"[seat] for seat in position({}, bids, standing=under(nil_pass=1)).passers) == passers


def test_only_the_first_hand_bids_itself():
    first = position({"N": HAND}, (), standing=under(**PRESETS["blind_nil"], first_hand_bids_itself=True))
    assert (first.phase, first.turn) == ("playing", NORTH)
    with pytest.raises(IllegalBid, match="first_hand_bids_itself"):
        apply(first, Bid(3))
    assert position({}, (), standing=first.standing._replace(hand_number=2)).phase == "bidding"


PASSING = {"bids": (0, 3, 4, 3), "standing": under(nil_pass=1)}
MIRROR = under(bidding="mirror")


@pytest.mark.parametrize(
    ("hands", "how", "cause"),
    [
        ({}, PASSING | {"passes": "AS 2C 3C"}, "passes has 3 cards, and these bids and rules call for 2"),
        ({}, {"passes": "AS"}, "call for 0"),
        ({}, PASSING | {"passes": "AS", "plays": "2H"}, "before South had passed"),
        ({}, PASSING | {"standing": under(nil_pass=2), "passes": "AS AS"}, "North cannot pass AS: South holds it"),
        ({"N": HAND}, PASSING | {"passes": "AS 4C"}, "AS was passed to South, so North cannot have it"),
        ({"N": HAND}, PASSING | {"passes": "KS 2C"}, "2C was passed to North, and is not in that hand"),
        ({"N": HAND}, PASSING | {"passes": "KS"}, "North's hand has 13 cards. Give 12"),
        ({}, PASSING | {"passes": "AH 2C", "plays": "2H AH"}, "AH was passed to South, so East cannot have it"),
        ({}, PASSING | {"passes": "AH 2C", "plays": "2H 3H 9D"}, "AH was passed to South, who then showed out"),
        ({"N": HAND}, {"bids": (4,), "standing": MIRROR}, "North bid 4 and had 3 of the spades.*mirror"),
        ({"N": HAND}, {"bids": (3, 6, 5), "standing": MIRROR}, "1 more spades than there are"),
        ({}, {"bids": (3, 3, 3, 3), "standing": MIRROR}, "can hold no more spades, since rules.bidding is mirror"),
        ({}, {"bids": (5, 0, 4, 4), "standing": MIRROR, "plays": "2H 2S"}, "East bid 0 and had at least 1"),
        ({}, {"bids": (3, 4), "standing": under(bidding="suicide")}, "bidding is suicide"),
        ({}, {"bids": (0,), "blind": "N"}, "blind_nil is false"),
        ({}, {"bids": (0, 3, 0), "blind": "NS", "standing": BEHIND}, "its partner has bid Blind Nil"),
        ({}, {"bids": (0,), "blind": "N", "looked": "N", "standing": BEHIND}, "North, who has looked"),
        ({}, {"bids": (), "blind": "N", "standing": BEHIND}, "North, who has not bid"),
        ({}, {"bids": (), "looked": "S", "standing": BEHIND}, "South looked out of turn"),
        ({}, {"bids": (3,), "looked": "E", "standing": BEHIND}, "East has no face-down cards"),
        ({}, {"standing": under(first_hand_bids_itself=True)}, "first_hand_bids_itself"),
    ],
)
def test_an_impossible_position_names_its_cause(hands, how, cause):
    with pytest.raises(InvalidPosition, match=cause):
        position(hands, **how)


@pytest.mark.parametrize(
    "rules",
    [
        {"blind_nil": True, "nil_allowed": False},
        {"bidding": "suicide", "blind_nil": True},
        {"bidding": "whiz", "min_team_bid": 4},
        {"bidding": "mirror", "max_team_bid": 13},
        {"bidding": "suicide", "nil_allowed": False},
        {"bidding": "whiz", "nil_pass": 1},
        {"bidding": "mirror", "nil_pass": 1},
    ],
)
def test_options_that_clash_are_both_named(rules):
    with pytest.raises(ConflictingRules, match=".* cannot be used with ".join(rules)):
        Rules(**rules)
