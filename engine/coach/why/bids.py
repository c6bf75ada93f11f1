"""What sets one bid apart from another."""

from engine.bots.decision import Reason
from engine.bots.reasons.bids import contract_with, nil_spoilers, points_if_made
from engine.bots.reasons.words import count, sure_trick
from engine.bots.situation import certain_tricks
from engine.coach.comparison import Comparison
from engine.coach.why.effects import phrase
from engine.legality import NIL
from engine.scoring import BIG_CONTRACT, contract_points, nil_points
from engine.state import Bid
from engine.view import SeatView

# These facts set the aim themselves, whichever effect is the largest.
AIMS = {
    "nil_pays": "score for a Nil",
    "nil_too_risky": "avoid a failed Nil",
    "nil_cannot_be_made": "avoid a failed Nil",
    "reach_200": "score the bonus for a big contract",
    "reach_target": "end the game with this hand",
}


def nil_contrast(view: SeatView, comparison: Comparison) -> Reason | None:
    """For when one of the two moves is a Nil, blind or not."""
    better, chosen, rules = comparison.better, comparison.chosen, view.table.standing.rules.codes
    if isinstance(better, Bid) and better.bid == NIL:
        made, value = comparison.after_better.nil_made[view.seat], nil_points(NIL, 0, better.blind, rules)
        prize = f"{phrase(better)} is made in {made:.0%} of deals and then scores {value}"
        return Reason("nil_pays", f"{prize}, which {phrase(chosen)} gives up.")
    if not isinstance(chosen, Bid) or chosen.bid != NIL:
        return None
    value = nil_points(NIL, 0, chosen.blind, rules)
    if winners := nil_spoilers(view):
        use = f"so Nil is sure to cost {value}, while {phrase(better)} puts that trick to use"
        clause = sure_trick(winners)
        return Reason("nil_cannot_be_made", f"{clause[0].upper()}{clause[1:]}, {use}.")
    fails = 1 - comparison.after_chosen.nil_made[view.seat]
    risk = f"{phrase(chosen)} fails in {fails:.0%} of deals and then costs {value}"
    return Reason("nil_too_risky", f"{risk}, a risk that {phrase(better)} avoids.")


def contract_contrast(view: SeatView, comparison: Comparison) -> Reason | None:
    """For two bids of one trick or more."""
    assert isinstance(comparison.better, Bid) and isinstance(comparison.chosen, Bid)
    better, chosen, table = comparison.better.bid, comparison.chosen.bid, view.table
    rules, score = table.standing.rules, table.standing.scores[table.sides.of(view.seat)]
    contract, chosen_contract = (contract_with(table, view.seat, bid) for bid in (better, chosen))
    if chosen_contract > 13 >= contract:
        excess = f"Bidding {chosen} makes a contract of {chosen_contract}, and there are only 13 tricks"
        return Reason("past_thirteen", f"{excess}. Bidding {better} stays within them.")
    if rules.ten_for_200 and contract >= BIG_CONTRACT > chosen_contract:
        prize = f"a contract of {contract}, worth {contract_points(contract, True, rules.codes)}"
        return Reason("reach_200", f"Bidding {better} makes {prize}, while {chosen} stops short of {BIG_CONTRACT}.")
    needed = rules.codes.target_score - score
    if points_if_made(table, view.seat, better) >= needed > points_if_made(table, view.seat, chosen):
        reach = f"Making the contract with a bid of {better} reaches {rules.target_score}"
        return Reason("reach_target", f"{reach}, while making it with a bid of {chosen} falls short.")
    if better == (certain := certain_tricks(view.hand, table.unseen)) > chosen:
        sure = f"Your spades alone take {count(certain, 'trick')} for certain"
        return Reason("certain_tricks", f"{sure}, which a bid of {better} counts and {chosen} does not.")
    # The bid changes the play, so the average is taken under the higher bid, whose odds are the ones in question.
    taken = (comparison.after_chosen if chosen > better else comparison.after_better).tricks[view.seat]
    if abs(round(taken, 1) - better) < abs(round(taken, 1) - chosen):
        code, fault = ("overbid", "high") if chosen > better else ("underbid", "low")
        took = f"playing for {max(better, chosen)}, you take {taken:.1f} tricks on average"
        return Reason(code, f"A bid of {chosen} is too {fault}: {took}.")
    return None
