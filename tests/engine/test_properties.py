"""Whole games of random moves under random house rules."""

import random
from functools import cache

import pytest

from engine.cards import DECK, members
from engine.dealing import deal, deal_next
from engine.errors import IllegalAction
from engine.events import BidMade, Played, TrickWon, latest_events
from engine.reducer import apply
from engine.scoring import Standing
from engine.state import Bid, Play, new_hand
from engine.view import movers_view, visible_state
from tests.engine.helpers import random_action, random_rules, reshuffled

every_game = pytest.mark.parametrize("seed", range(12))


@cache
def game(seed):
    """The states of each hand."""
    rng = random.Random(seed)
    hands, state = [], deal(Standing(random_rules(rng)), rng.randrange(4), seed)
    while state and len(hands) <= 200:
        hands.append([state])
        while not state.over:
            state = apply(state, random_action(rng, state))
            hands[-1].append(state)
        state = deal_next(state, seed)
    return hands


def some_states(seed, count):
    return random.Random(seed).choices([state for hand in game(seed) for state in hand[:-1]], k=count)


@every_game
def test_the_game_ends_and_its_score_adds_up(seed):
    *earlier, last = (hand[-1].result for hand in game(seed))
    assert last.end_reason
    assert not any(result.end_reason for result in earlier)
    assert len(earlier) < last.after.rules.max_hands
    assert last.after.scores == tuple(sum(result.lines[team].total for result in (*earlier, last)) for team in range(2))


@every_game
def test_cards_and_tricks_are_conserved_and_a_move_always_exists(seed):
    for hand in game(seed):
        assert len(hand) == 57
        assert sum(hand[0].hands) == DECK
        assert [held.bit_count() for held in hand[0].hands] == [13] * 4
        for state in hand:
            assert tuple(held + played for held, played in zip(state.hands, state.played, strict=True)) == hand[0].hands
            assert not any(held & void for held, void in zip(state.hands, state.voids, strict=True))
            assert sum(state.tricks_won) == len(state.plays) // 4
            assert bool(state.legal_mask()) is not state.over


@every_game
def test_exactly_the_listed_actions_are_accepted(seed):
    for state in some_states(seed, 40):
        accepted = set()
        for action in (*map(Bid, range(-1, 15)), *map(Play, members(DECK))):
            try:
                apply(state, action)
            except IllegalAction:
                continue
            accepted.add(action)
        assert accepted == set(state.legal_actions())


@every_game
def test_replaying_the_actions_gives_the_same_state(seed):
    standing = game(seed)[0][0].standing
    for hand in game(seed):
        state = new_hand(standing, hand[0].dealer, hand[0].hands)
        for action in hand[-1].actions():
            state = apply(state, action)
        assert state == hand[-1]
        standing = state.result.after


@every_game
def test_events_name_the_mover_and_the_winner(seed):
    hand = game(seed)[0]
    for before, action, after in zip(hand, hand[-1].actions(), hand[1:], strict=False):
        moved, *others = latest_events(after)
        assert moved == (BidMade(before.turn, action.bid) if before.bidding else Played(before.turn, action.card))
        gained = [seat for seat in range(4) if after.tricks_won[seat] > before.tricks_won[seat]]
        assert [event.seat for event in others if isinstance(event, TrickWon)] == gained


@every_game
def test_no_view_depends_on_a_hidden_card(seed):
    rng, changed = random.Random(seed), 0
    for state in some_states(seed, 30):
        for viewer in (*range(4), None):
            other = reshuffled(rng, state, viewer)
            changed += other != state
            seen, seen_otherwise = visible_state(state, viewer), visible_state(other, viewer)
            assert seen == seen_otherwise
            assert latest_events(seen) == latest_events(seen_otherwise)
            if viewer == state.turn:
                assert movers_view(state) == movers_view(other)
    assert changed > 100
