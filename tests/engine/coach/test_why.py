"""Every `why` is true of the better move and not of the chosen one, by checks that share no code with it."""

import random
import re
from itertools import permutations
from pathlib import Path

import pytest

from engine.bots.sharp.outcomes import Playouts
from engine.bots.situation import Situation
from engine.cards import PRINTED_NAMES, members
from engine.coach.comparison import comparison_of
from engine.coach.why import card_contrast, why_better
from engine.coach.why.pair import Pair
from engine.notation import parse_card
from engine.rules import DEFAULT_RULES, Rules
from engine.scoring import Standing
from engine.state import Bid, Look, move_number
from engine.view import movers_view
from tests.engine.coach.flagged_moves import flagged_moves
from tests.engine.coach.why_facts import CONTRASTS, check_details, check_sides
from tests.engine.coach.why_figures import Endings, check_comparison, check_lone_figures
from tests.engine.helpers import position, random_hand, random_variant_rules
from tests.engine.reported_moves import reported
from tests.engine.table_facts import TableFacts

BID_CODES = {"nil_pays", "nil_too_risky", "nil_cannot_be_made", "past_thirteen", "reach_200", "reach_target"}
BID_CODES |= {"certain_tricks", "overbid", "underbid"}
MEASURED_CODES = {"make_contract", "bigger_contract", "set_opponents", "make_nil", "protect_nil", "set_nil"}
MEASURED_CODES |= {"fewer_bags", "give_bags", "more_tricks", "win_game", "more_points"}
# Each aim, and the figure that must come with it.
AIMS = {
    "make your contract": "makes? (its|your) contract",
    "make .* contract fail": "you set ",
    "take no trick": "you make your Nil",
    "keep your partner from taking a trick": "your partner makes the Nil",
    "force a trick on .*": "Nil fails",
    "help your partner make the contract, .*": "makes its contract",
    "score more for your tricks": "your contract is made",
    "score for a Nil|avoid a failed Nil|score the bonus .*|end the game .*": "winning the game|margin",
    "win the game": "winning the game",
    "gain points": "margin",
    "avoid bags.*": "(your team|you) (takes?|pays?) .*bag",
    "give .* bags.*": "(opponents|North|East|South|West) (takes?|pays?) .*bag",
    "take more tricks": "tricks on average",
}


def check_fact(facts, code, text, better, chosen):
    assert CONTRASTS[code](facts, better, chosen), "it is not true"
    assert not CONTRASTS[code](facts, chosen, better), "it is as true of the chosen move"
    check_details(facts, text)


def spoken(move):
    return {0: "Nil", "blind": "Blind Nil", "look": "a look"}.get(
        move, move if isinstance(move, str) else f"a bid of {move}"
    )


def checked_why(state, better, chosen, deals=100):
    """Gives the code, once every sentence has passed."""
    view, facts = movers_view(state), TableFacts(state)
    outcomes = Playouts(view, 1).sample([move_number(better), move_number(chosen)], deals)
    code, text = why_better(view, comparison_of(view, outcomes))
    print(facts.hands, facts.trick, state.bids, text)  # shown on a failure
    moves, better, chosen = (better, chosen), facts.move(better), facts.move(chosen)
    check_sides(facts, text)
    if "no clear loss" in text:
        return "too_close" if deals > 100 else checked_why(state, *moves, deals=250)
    assert "-0" not in text
    aim, fact, measured = re.fullmatch(r"The aim is to (.*?)\. (.*?) ?(With .*)", text).groups()
    (claim,) = [claim for words, claim in AIMS.items() if re.fullmatch(words, aim)]
    assert re.search(claim, measured.partition(" Also")[0])
    assert "by losing this trick" not in aim or not facts.holds_to_the_end(better)
    assert "do not count" not in aim or state.bids[facts.seat] == 0
    assert bool(fact) == (code in CONTRASTS) != (code in MEASURED_CODES)
    if fact:
        check_fact(facts, code, fact, better, chosen)
    endings = [Endings(facts, outcomes, index) for index in range(2)]
    check_lone_figures(facts, text, *endings)
    for sentence in re.split(r"(?<=\.) ", measured):
        assert re.fullmatch(rf"Also, .*|With {spoken(better)}, .* with {spoken(chosen)}\.", sentence)
        check_comparison(facts, sentence, *endings)
    return code


def test_why_holds_for_the_flagged_moves_of_casuals_games():
    codes = [checked_why(*move) for move in flagged_moves()]
    # Fewer deals than a review's leave some of the smaller faults within the noise.
    told = [code for code in codes if code != "too_close"]
    assert len(told) >= 200
    assert sum(code in CONTRASTS for code in told) > len(told) / 2


def test_a_fact_of_the_cards_holds_for_any_two_cards():
    rng, seen = random.Random(1), set()
    for number in range(60):
        rules = random_variant_rules(rng) if number % 2 else Rules(partners=number % 6 > 0)
        for state in random_hand(rng, rules)[:-1]:
            view, facts = movers_view(state), TableFacts(state)
            pairs = [] if state.bidding else list(permutations(members(view.legal), 2))
            for better, chosen in rng.sample(pairs, min(len(pairs), 5)):
                pair = Pair(Situation(view), better, chosen)
                for code, text in filter(None, (card_contrast(pair, goal) for goal in goals_of(facts))):
                    try:
                        check_fact(facts, code, text, PRINTED_NAMES[better], PRINTED_NAMES[chosen])
                    except AssertionError as fault:
                        raise AssertionError((code, text, facts.hands, facts.trick, state.bids)) from fault
                    seen.add(code)
    assert seen == set(CONTRASTS) - BID_CODES


def test_a_discard_is_set_against_a_trump_that_may_be_overtrumped():
    state, trump = reported("trumps-in-hand")
    _, text = card_contrast(Pair(Situation(movers_view(state)), parse_card("AH"), trump.card), "tricks")
    assert "West has no clubs either, and may overtrump it now" in text


def test_a_high_lead_at_a_nil_is_explained_by_the_card_that_it_gets_rid_of():
    state = position({"N": "KS 7S 4S 5H 4H 3H 3D 2D AC JC 6C 5C 3C"}, (2, 0, 3, 6))
    code, text = card_contrast(Pair(Situation(movers_view(state)), parse_card("AC"), parse_card("6C")), "opposing_nil")
    assert (code, text) == (
        "shed_higher",
        "Playing 6C leaves you holding AC, which may later have to overtake East and so rescue the Nil.",
    )


def test_a_sure_loss_too_small_to_show_in_any_figure_is_too_close():
    state, trump = reported("trumps-in-hand")
    view = movers_view(state)
    level = comparison_of(view, Playouts(view, 1).sample([trump.card, trump.card], 50))
    assert why_better(view, level._replace(cost=0.5, cost_error=0.1)).code == "too_close"


def goals_of(facts):
    nils = {
        "own_nil": [facts.seat],
        "partners_nil": [facts.partner] * facts.rules.partners,
        "opposing_nil": facts.opponents,
    }
    return ["tricks", "bags", *(goal for goal, seats in nils.items() if any(map(facts.nil, seats)))]


STRONG = "AS KS QS JS 9S AH KH 3H AD 4D 2D 5C 2C"
MIDDLING = "9S 6S 3S AH 7H 3H KD 8D 4D AC 7C 5C 2C"
WEAK = "3S 2S 7H 4H 3H 2H 6D 4D 2D 8C 5C 3C 2C"


@pytest.mark.parametrize(
    ("hand", "bids", "standing", "better", "chosen", "code"),
    [
        (WEAK, (4, 3, 3), Standing(), Bid(0), Bid(1), "nil_pays"),
        (MIDDLING, (3, 3, 3), Standing(), Bid(3), Bid(0), "nil_too_risky"),
        (
            MIDDLING,
            (3, 1, 3),
            Standing(Rules(blind_nil=True, blind_nil_pass=0), (100, 0)),
            Look(),
            Bid(0, True),
            "nil_too_risky",
        ),
        (STRONG, (1, 2, 2), Standing(), Bid(7), Bid(0), "nil_cannot_be_made"),
        (STRONG, (1, 2, 2), Standing(), Bid(7), Bid(12), "past_thirteen"),
        (STRONG, (1, 3, 1), Standing(Rules(ten_for_200=True)), Bid(7), Bid(6), "reach_200"),
        (STRONG, (1, 2, 2), Standing(DEFAULT_RULES, (460, 410)), Bid(7), Bid(4), "reach_target"),
        (STRONG, (1, 2, 2), Standing(), Bid(4), Bid(2), "certain_tricks"),
        (STRONG, (1, 2, 2), Standing(), Bid(7), Bid(2), "underbid"),
        (MIDDLING, (3, 3, 3), Standing(), Bid(3), Bid(6), "overbid"),
        (STRONG, (1, 2, 2), Standing(), Bid(7), Bid(4), "underbid"),
    ],
)
def test_each_kind_of_bad_bid_has_its_own_why(hand, bids, standing, better, chosen, code):
    rest = [name for name in PRINTED_NAMES[:52] if name not in hand.split()]
    hands = {"W": hand} | {seat: " ".join(rest[place::3]) for place, seat in enumerate("NES")}
    assert checked_why(position(hands, bids, standing=standing), better, chosen) == code


def test_every_code_is_documented():
    documented = (Path(__file__).parents[3] / "docs" / "reasons.md").read_text(encoding="utf-8")
    assert [code for code in {*CONTRASTS, *MEASURED_CODES, "too_close"} if f"`{code}`" not in documented] == []
