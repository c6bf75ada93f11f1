"""Says what the better move achieves that the chosen one does not.

The playouts show which goal the chosen move harms most. The text names that aim, then gives a fact of the cards that
bears on it, if there is one, and ends with the effect in figures.
"""

from engine.bots.decision import Reason
from engine.bots.situation import Situation
from engine.coach.comparison import Comparison
from engine.coach.grades import grade_for
from engine.coach.why import avoiding, bids, taking
from engine.coach.why.effects import Goal, effects_of, overall, phrase
from engine.coach.why.pair import Contrast, Pair
from engine.state import move_number
from engine.view import SeatView

_CONTRASTS: dict[Goal, tuple[Contrast, ...]] = {
    "tricks": taking.FOR_TRICKS,
    "own_nil": avoiding.FOR_OWN_NIL,
    "partners_nil": avoiding.FOR_PARTNERS_NIL,
    "opposing_nil": avoiding.AGAINST_A_NIL,
    "bags": avoiding.AGAINST_BAGS,
}
_PASSING_CONTRASTS: dict[Goal, tuple[Contrast, ...]] = {
    "tricks": taking.PASSING_FOR_TRICKS,
    "own_nil": avoiding.PASSING_FROM_NIL,
    "partners_nil": avoiding.PASSING_TO_NIL,
}
# An effect is worth telling if it accounts for this share of the cost, or of the main effect.
_TELLING_SHARE = 1 / 3


def why_better(view: SeatView, comparison: Comparison) -> Reason:
    if comparison.cost <= 2 * comparison.cost_error:
        return _too_close(view, comparison)
    whole = overall(view, comparison)
    if whole and view.table.bidding and (stake := bids.nil_contrast(view, comparison)):
        return _with_aim(bids.AIMS[stake.code], _joined(stake, whole.told(comparison)))
    if not (effects := effects_of(view, comparison)):
        if whole and grade_for(comparison.cost, error=0) != "fine":
            return _with_aim(whole.aim, whole.told(comparison))
        return _too_close(view, comparison)
    main, *others = effects
    fact = main.goal and _fact(view, comparison, main.goal)
    if whole and fact and fact.code in bids.AIMS:
        return _with_aim(bids.AIMS[fact.code], _joined(fact, whole.told(comparison)))
    if whole and main.points < _TELLING_SHARE * comparison.cost:
        why = _joined(fact, main.told(comparison), whole.told_second())
    elif fact or not others or others[0].points < _TELLING_SHARE * main.points:
        why = _joined(fact, main.told(comparison))
    else:
        why = _joined(main.told(comparison), others[0].told_second())
    if main.code in ("fewer_bags", "give_bags") and fact and not view.table.bidding:
        lost = "this trick" if fact.code in ("duck", "play_lower") else "later tricks"
        return _with_aim(f"{main.aim}, by losing {lost}", why)
    return _with_aim(main.aim, why)


def _with_aim(aim: str, why: Reason) -> Reason:
    return why._replace(text=f"The aim is to {aim}. {why.text}")


def _too_close(view: SeatView, comparison: Comparison) -> Reason:
    better, chosen = phrase(comparison.better), phrase(comparison.chosen)
    trial = f"trying both in many deals shows no clear loss from {chosen}"
    verdict = Reason("too_close", f"Sharp prefers {better}, but {trial}.")
    if view.table.phase != "playing":
        return verdict
    now = Situation(view)
    plain_contest = not now.intact_nils and now.contract_open(now.seat) and now.tricks_count(now.seat)
    return _joined(_fact(view, comparison, "tricks") if plain_contest else None, verdict)


def _fact(view: SeatView, comparison: Comparison, goal: Goal) -> Reason | None:
    if view.table.bidding:
        return bids.contract_contrast(view, comparison)
    return card_contrast(Pair(Situation(view), move_number(comparison.better), move_number(comparison.chosen)), goal)


def card_contrast(pair: Pair, goal: Goal) -> Reason | None:
    contrasts = (_PASSING_CONTRASTS if pair.now.table.passing else _CONTRASTS).get(goal, ())
    return next(filter(None, (contrast(pair) for contrast in contrasts)), None)


def _joined(*parts: Reason | None) -> Reason:
    """The whole takes its code from the first part."""
    given = [part for part in parts if part]
    return Reason(given[0].code, " ".join(part.text for part in given))
