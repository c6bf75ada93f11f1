"""Reasons for bids, and for the choice that face-down cards give."""

from engine.bots.decision import Reason
from engine.bots.reasons.facts import sure_trumps
from engine.bots.reasons.words import count, listed, sure_trick
from engine.cards import ACE_OF_SPADES, RANKS, SEAT_NAMES, TRUMPS, members, rank_of, suit_mask, suit_of
from engine.legality import LEAST_SUICIDE_BID, NIL, NO_BID, cards_to_pass
from engine.scoring import BIG_CONTRACT, contract_points, nil_points
from engine.state import Bid, State
from engine.view import SeatView

_ACE, _KING = RANKS.index("A"), RANKS.index("K")


def look_reason(view: SeatView) -> Reason:
    value = view.table.standing.rules.blind_nil_value
    return Reason("look", f"Blind Nil would stake {value} on cards that you have not seen. Look, and bid on them.")


def bid_reason(view: SeatView, action: Bid) -> Reason:
    if action.blind:
        return _blind_nil(view)
    code, text = _by_the_rules(view, action.bid) or (_nil(view) if action.bid == NIL else _tricks(view, action.bid))
    if action.bid != NIL and view.legal >> NIL & 1 and (winners := nil_spoilers(view)):
        text += f" Nil would fail: {sure_trick(winners)}."
    return Reason(code, f"{holding(view.hand)} {text}")


def holding(hand: int) -> str:
    ranks = [(rank_of(card), suit_mask(suit_of(card), hand).bit_count()) for card in members(hand)]
    aces = sum(rank == _ACE for rank, _ in ranks)
    kings = sum(rank == _KING and length > 1 for rank, length in ranks)
    spades = count((hand & TRUMPS).bit_count(), "spade")
    if over_the_ace := hand & -(2 << ACE_OF_SPADES):
        spades += f", with {listed(over_the_ace)} above the ace"
    return f"You hold {count(aces, 'ace')}, {count(kings, 'guarded king')} and {spades}."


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
    standing = f"{'Your team is' if rules.partners else 'You are'} {behind} behind. " if behind > 0 else ""
    stakes = f"Blind Nil scores {rules.blind_nil_value} if you take no trick, and costs as much if you do."
    return Reason("bid_blind_nil", standing + stakes + _passing_note(view, blind=True))


def _by_the_rules(view: SeatView, bid: int) -> Reason | None:
    """For a bid that the rules force, or that stands at a limit of theirs."""
    rules, legal = view.table.standing.rules, members(view.legal)
    partner_bid, word = view.table.partner_bid(view.seat), bid or "Nil"
    if rules.bidding == "mirror":
        return Reason("bid_mirror", f"In Mirror you bid your number of spades, so you must bid {word}.")
    if rules.bidding == "whiz" and (bid != NIL or legal == [NIL]):
        return Reason("bid_whiz", f"In Whiz you bid your number of spades or Nil, so you bid {word}.")
    if rules.bidding == "suicide":
        if legal == [NIL]:
            return Reason("bid_suicide", f"In Suicide one partner bids Nil. Yours bid {partner_bid}, so you must.")
        if bid != NIL and partner_bid == NO_BID:
            return Reason("bid_suicide", f"In Suicide this makes your partner bid Nil, so you must take {bid} alone.")
        if bid == LEAST_SUICIDE_BID:
            return Reason("bid_suicide", f"In Suicide {bid} is the lowest bid after your partner's Nil.")
    elif rules.bidding == "standard" and bid != NIL:
        if bid == legal[0] > 1:
            least = rules.min_team_bid
            return Reason("team_minimum", f"Your team must bid at least {least}, so {bid} is your lowest bid.")
        if bid == legal[-1] < 13:
            most = rules.max_team_bid
            return Reason("team_maximum", f"Your team may bid at most {most}, so {bid} is your highest bid.")
    return None


def _nil(view: SeatView) -> Reason:
    value = view.table.standing.rules.nil_value
    if winners := nil_spoilers(view):
        return Reason("nil_doomed", f"This Nil will cost {value}: {sure_trick(winners)}.")
    stakes = f"Nil scores {value} if you take no trick, and costs as much if you do."
    return Reason("bid_nil", stakes + _passing_note(view, blind=False))


def _tricks(view: SeatView, bid: int) -> Reason:
    table, ours = view.table, view.table.sides.of(view.seat)
    rules, scores, *_ = table.standing
    contract, target = contract_with(table, view.seat, bid), rules.target_score
    if rules.ten_for_200 and contract >= BIG_CONTRACT > contract - bid:
        points = contract_points(contract, True, rules.codes)
        return Reason("bid_for_200", f"Bidding {bid} makes a contract of {contract}, which scores {points} if made.")
    if table.partner_bid(view.seat) == NIL:
        plan = f"plan to take {count(bid, 'trick')} alone while you cover"
        return Reason("bid_with_nil", f"Your partner bid Nil, so {plan}.")
    if scores[ours] + points_if_made(table, view.seat, bid) >= target > scores[ours]:
        return Reason("bid_for_game", f"Making a contract of {contract} scores enough to reach {target}.")
    for theirs in table.sides.rivals(ours):
        if scores[theirs] + points_if_made(table, theirs, table.bids[theirs]) >= target > scores[theirs]:
            who = "The opponents have" if rules.partners else f"{SEAT_NAMES[theirs]} has"
            threat = f"{who} bid enough to reach {target}"
            return Reason("bid_to_survive", f"{threat}: set them, or outscore them.")
    return Reason("bid_tricks", f"High cards, long spades and short suits take tricks, and you promise {bid}.")
