"""Reasons for bids, and for the choice that face-down cards give."""

from engine.bots.decision import Reason
from engine.bots.reasons.facts import sure_trumps
from engine.bots.reasons.hands import likely_tricks, nil_danger, nil_risk, trick_count
from engine.bots.reasons.words import count, sure_trick
from engine.cards import SEAT_NAMES, TRUMPS, members
from engine.legality import LEAST_SUICIDE_BID, NIL, NO_BID, cards_to_pass
from engine.scoring import BIG_CONTRACT, contract_points, nil_points
from engine.state import Bid, State
from engine.view import SeatView

_TEMPTED_BY_NIL = 2  # with a bid no higher, a learner may wonder about Nil


def look_reason(view: SeatView) -> Reason:
    value = view.table.standing.rules.blind_nil_value
    return Reason(
        "look", f"Look at your cards before you bid. Blind Nil would stake {value} on cards that you have not seen."
    )


def bid_reason(view: SeatView, action: Bid) -> Reason:
    if action.blind:
        return _blind_nil(view)
    if forced := _forced(view, action.bid):
        return forced
    if action.bid == NIL:
        return _nil(view)
    code, aim = _at_a_limit(view, action.bid) or _aim(view, action.bid)
    text = f"{aim} {trick_count(view, action.bid)}"
    if view.legal >> NIL & 1 and (action.bid <= _TEMPTED_BY_NIL or view.legal.bit_count() == 2):
        if winners := nil_spoilers(view):
            text += f" Nil would fail: {sure_trick(winners)}."
        elif likely_tricks(view)[0] <= 1:
            text += nil_danger(view.hand)
    return Reason(code, text)


def nil_spoilers(view: SeatView) -> int:
    """The trumps that must take a trick, unless a Nil bidder may get to pass cards away."""
    return 0 if _cards_passed(view, blind=False) else sure_trumps(view.hand, view.table.unseen)


def points_if_made(table: State, seat: int, bid: int) -> int:
    """What a team scores for its bids so far if all are made, with `bid` as this seat's."""
    rules = table.standing.rules.codes
    bids = {seat: bid} | {partner: table.bids[partner] for partner in table.sides.partners(seat)}
    nils = sum(nil_points(each_bid, 0, each in table.blind, rules) for each, each_bid in bids.items())
    return contract_points(contract_with(table, seat, bid), True, rules) + nils


def contract_with(table: State, seat: int, bid: int) -> int:
    return max(bid, 0) + max(table.partner_bid(seat), 0)


def _cards_passed(view: SeatView, blind: bool) -> int:
    return cards_to_pass(NIL, view.table.partner_bid(view.seat), blind, view.table.standing.rules.codes)


def _passing_note(view: SeatView, blind: bool) -> str:
    if not (cards := _cards_passed(view, blind)):
        return ""
    rules, undecided = view.table.standing.rules, view.table.partner_bid(view.seat) == NO_BID
    unless = ", unless your partner bids Nil too" if undecided and rules.bidding != "suicide" else ""
    return f" You get to pass {count(cards, 'card')}{unless}."


def _blind_nil(view: SeatView) -> Reason:
    rules, scores, *_ = view.table.standing
    behind = max(scores) - scores[rules.sides.of(view.seat)]
    aim = f"Try to catch up from {behind} behind" if behind else "Take a gamble"
    stakes = f"Blind Nil scores {rules.blind_nil_value} if you take no trick, and costs as much if you take any."
    return Reason("bid_blind_nil", f"{aim}. {stakes}{_passing_note(view, blind=True)}")


def _forced(view: SeatView, bid: int) -> Reason | None:
    """For the only bid that a variant allows."""
    bidding, spades = view.table.standing.rules.bidding, count((view.hand & TRUMPS).bit_count(), "spade")
    if view.legal != 1 << bid:
        return None
    if bidding == "mirror":
        return Reason(
            "bid_mirror", f"In Mirror you bid your number of spades. You have {spades}, so you must bid {bid or 'Nil'}."
        )
    if bidding == "whiz":
        return Reason(
            "bid_whiz", "In Whiz you bid your number of spades or Nil. You have no spades, so you must bid Nil."
        )
    if bidding == "suicide":
        partner_bid = view.table.partner_bid(view.seat)
        return Reason("bid_suicide", f"In Suicide one partner bids Nil. Yours bid {partner_bid}, so you must.")
    return None


def _at_a_limit(view: SeatView, bid: int) -> Reason | None:
    """For a number that the rules shape."""
    rules, legal = view.table.standing.rules, members(view.legal)
    if rules.bidding == "whiz":
        return Reason("bid_whiz", f"In Whiz you bid Nil or your number of spades, which is {bid}.")
    if rules.bidding == "suicide":
        if view.table.partner_bid(view.seat) == NO_BID:
            return Reason("bid_suicide", f"In Suicide this makes your partner bid Nil, so you must take {bid} alone.")
        if bid == LEAST_SUICIDE_BID:
            return Reason("bid_suicide", f"In Suicide {bid} is the lowest bid after your partner's Nil.")
    elif bid == legal[0] > 1:
        return Reason("team_minimum", f"Your team must bid at least {rules.min_team_bid}, so {bid} is your lowest bid.")
    elif bid == legal[-1] < 13:
        return Reason("team_maximum", f"Your team may bid at most {rules.max_team_bid}, so {bid} is your highest bid.")
    return None


def _nil(view: SeatView) -> Reason:
    value = view.table.standing.rules.nil_value
    if winners := nil_spoilers(view):
        return Reason("nil_doomed", f"This Nil will cost {value}: {sure_trick(winners)}.")
    aim = f"Aim to take no trick: Nil scores {value}, and costs as much if it fails."
    return Reason("bid_nil", f"{aim} {nil_risk(view.hand)}{_passing_note(view, blind=False)}")


def _aim(view: SeatView, bid: int) -> Reason:
    table, side = view.table, view.table.sides.of(view.seat)
    rules, scores, *_ = table.standing
    contract, target = contract_with(table, view.seat, bid), rules.target_score
    if rules.ten_for_200 and contract >= BIG_CONTRACT > contract - bid:
        points = contract_points(contract, True, rules.codes)
        return Reason(
            "bid_for_200", f"Bid {bid} for the bonus: a contract of {contract} scores {points} if it is made."
        )
    if table.partner_bid(view.seat) == NIL:
        return Reason("bid_with_nil", f"Your partner bid Nil, so plan to take {count(bid, 'trick')} alone.")
    if scores[side] + points_if_made(table, view.seat, bid) >= target > scores[side]:
        return Reason(
            "bid_for_game", f"Bid {bid} to play for the game: a contract of {contract} is enough to reach {target}."
        )
    for rival in sorted(table.sides.rivals(side), key=scores.__getitem__, reverse=True):
        # A side's number is also that of its first seat.
        if scores[rival] + points_if_made(table, rival, table.bids[rival]) >= target > scores[rival]:
            who = "The opponents have" if rules.partners else f"{SEAT_NAMES[rival]} has"
            return Reason("bid_to_survive", f"{who} bid enough to reach {target}, so you must set or outscore them.")
    return Reason("bid_tricks", _plain_aim(bid, likely_tricks(view)[0]))


def _plain_aim(bid: int, likely: int) -> str:
    if bid == likely:
        return f"Bid the {count(bid, 'trick')} that you expect to take."
    return f"{'Play safe' if bid < likely or bid == 1 else 'Try for more points'} with a bid of {bid}."
