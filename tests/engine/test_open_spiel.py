"""The engine against OpenSpiel's Spades, which was written independently.

Their cards have the same numbers. OpenSpiel has two faults: it never marks spades as broken, and it takes a team's
bags from the last digit of its score.
"""

import random
import sys

import pytest

from engine.cards import TRUMPS, WEST, mask_of, members
from engine.legality import NO_CARD
from engine.reducer import apply
from engine.rules import Rules
from engine.scoring import Standing
from engine.state import Play, new_hand
from tests.engine.helpers import random_action

RULES = Rules(failed_nil_tricks="contract", max_team_bid=13)
FIRST_BID = 52


@pytest.mark.skipif(sys.version_info >= (3, 15), reason="OpenSpiel has no wheel for this Python.")
def test_legal_moves_trick_winners_and_scores_agree_over_a_thousand_hands():
    import pyspiel

    rng, game = random.Random(1), pyspiel.load_game("spades")
    spade_leads_denied = penalties = 0
    for _ in range(1000):
        # Scores that are not negative and end in the bag count are the ones that OpenSpiel reads rightly.
        bags = (rng.randrange(10), rng.randrange(10))
        scores = tuple(10 * rng.randrange(20) + count for count in bags)
        theirs = game.new_initial_state()
        theirs.set_current_scores(list(scores))
        deck = rng.sample(range(52), 52)
        for card in deck:
            theirs.apply_action(card)
        ours = new_hand(Standing(RULES, scores, bags), WEST, tuple(mask_of(deck[seat::4]) for seat in range(4)))

        while not ours.over:
            assert theirs.current_player() == ours.turn
            if ours.bidding:
                assert theirs.legal_actions() == [FIRST_BID + bid for bid in members(ours.legal_mask())]
                action = random_action(rng, ours)
                theirs.apply_action(FIRST_BID + action.bid)
            else:
                legal = ours.legal_mask()
                if ours.led == NO_CARD and ours.spades_broken and legal & TRUMPS and legal & ~TRUMPS:
                    legal &= ~TRUMPS
                    spade_leads_denied += 1
                assert theirs.legal_actions() == members(legal)
                action = Play(rng.choice(members(legal)))
                theirs.apply_action(action.card)
            ours = apply(ours, action)

        assert theirs.is_terminal()
        assert theirs.returns() == [ours.result.lines[seat % 2].total for seat in range(4)]
        penalties += any(lines.bag_penalty for lines in ours.result.lines)
    assert spade_leads_denied > 0
    assert penalties > 100
