"""Hands of random moves, under rules drawn from all the options together."""

import random
from functools import cache
from itertools import permutations

import pytest

from engine.cards import BIG_JOKER, mask_of, members
from engine.errors import SpadesError
from engine.events import latest_events
from engine.position import build_state
from engine.reducer import apply
from engine.state import MAX_STEPS, Bid, Look, Pass, Play, in_deck, move_number, new_hand
from engine.view import movers_view, visible_event, visible_state
from tests.engine.helpers import random_hand, random_variant_rules, reshuffled

every_batch = pytest.mark.parametrize("seed", range(6))
VIEWERS = (*range(4), None)


@cache
def hands(seed):
    rng = random.Random(seed)
    return [random_hand(rng, random_variant_rules(rng)) for _ in range(25)]


def telling_states(seed):
    """Every state before the first lead, and one later state, of each hand."""
    rng = random.Random(seed)
    return [state for hand in hands(seed) for state in (*hand[:-52], rng.choice(hand[-52:-1]))]


def test_the_hands_cover_the_variants():
    last = [hand[-1] for seed in range(6) for hand in hands(seed)]
    assert len({state.standing.rules.deck for state in last}) == 6
    assert sum(not state.standing.rules.partners for state in last) >= 20
    assert len({state.standing.rules.bidding for state in last}) == 4
    for has in ("blind", "looked", "passes", "bids_itself"):
        assert sum(bool(getattr(state, has)) for state in last) >= 5, has


@every_batch
def test_cards_are_conserved_a_move_exists_and_the_actions_replay(seed):
    for hand in hands(seed):
        first, last = hand[0], hand[-1]
        assert [state.step for state in hand] == list(range(len(hand)))
        assert last.step <= MAX_STEPS
        for state, action, following in zip(hand[:-1], last.actions(), hand[1:], strict=True):
            assert sum(state.hands) + sum(state.played) == state.standing.rules.codes.deck
            assert [held.bit_count() for held in state.hands] == [state.cards_left(seat) for seat in range(4)]
            assert tuple(map(state.dealt, range(4))) == first.hands
            assert action in state.legal_actions()
            assert state.action_for(move_number(action)) == action
            assert apply(state, action) == following
            assert latest_events(following)[0].seat == state.turn


@every_batch
def test_exactly_the_listed_actions_are_accepted(seed):
    every_card = range(BIG_JOKER + 1)
    actions = [*map(Bid, range(-1, 16)), Bid(0, True), Bid(1, True), Look(), *map(Pass, every_card)]
    for state in telling_states(seed)[::3]:
        accepted = set()
        for action in (*actions, *map(Play, every_card)):
            try:
                apply(state, action)
            except SpadesError:
                continue
            accepted.add(in_deck(action, state.standing.rules.cards))
        assert accepted == set(state.legal_actions())


def rebuilt(state):
    hands = {seat: members(hand) for seat, hand in enumerate(state.hands) if hand is not None}
    bids = {seat: bid for seat, bid in enumerate(state.bids) if bid >= 0}
    mover_looked = [seat for seat in state.looked if seat not in bids]
    return build_state(state.standing, state.dealer, hands, bids, state.plays, state.blind, mover_looked, state.passes)


@every_batch
def test_what_any_viewer_sees_is_a_valid_position(seed):
    for state in telling_states(seed):
        for seen in (state, *(visible_state(state, viewer) for viewer in VIEWERS)):
            assert rebuilt(seen) == seen


def refusal(state, action):
    with pytest.raises(SpadesError) as refused:
        apply(state, action)
    return str(refused.value)


@every_batch
def test_no_view_event_or_error_depends_on_a_hidden_card(seed):
    rng = random.Random(seed)
    for state in telling_states(seed):
        for viewer in VIEWERS:
            other = reshuffled(rng, state, viewer)
            # Passes that the viewer did not see might as well have been of any card.
            passes = zip(state.passers, state.passes, strict=False)
            own = [
                card if viewer is not None and state.sides.of(seat) == state.sides.of(viewer) else 0
                for seat, card in passes
            ]
            other = other._replace(passes=tuple(own))
            assert visible_state(state, viewer) == visible_state(other, viewer)
            events, other_events = ([visible_event(e, viewer) for e in latest_events(s)] for s in (state, other))
            assert events == other_events
            if viewer == state.turn:
                assert movers_view(state) == movers_view(other)
                for action in (Bid(2), Play(20), Pass(20)) if state.is_face_down(viewer) else ():
                    assert refusal(state, action) == refusal(other, action)


def is_legal_game(seen, layout):
    """Whether the hand could have been played from the start with these cards still held."""
    full = seen._replace(hands=layout)
    state = new_hand(seen.standing, seen.dealer, tuple(map(full.dealt, range(4))))
    if any(held.bit_count() != 13 for held in state.hands):
        return False
    try:
        for action in seen.actions():
            state = apply(state, action)
    except SpadesError:
        return False
    return state.hands == layout


@every_batch
def test_a_card_from_an_unknown_hand_is_taken_exactly_when_some_deal_allows_it(seed):
    for hand in hands(seed):
        state = hand[-7]  # six cards are left
        viewer = next(seat for seat in range(4) if state.cards_left(seat) == 1)
        seen = visible_state(state, viewer)._replace(passes=state.passes)
        hidden = [seat for seat in range(4) if seat != viewer]
        holders = [seat for seat in hidden for _ in range(state.cards_left(seat))]
        unseen, possible = members(seen.unseen), set()
        for order in set(permutations(holders)):
            held = [mask_of(card for card, at in zip(unseen, order, strict=True) if at == seat) for seat in range(4)]
            held[viewer] = seen.hands[viewer]
            if is_legal_game(seen, tuple(held)):
                possible |= set(seen._replace(hands=tuple(held)).legal_actions())
        for action in map(Play, unseen):
            if action in possible:
                apply(seen, action)
            else:
                refusal(seen, action)
