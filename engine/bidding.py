"""The moves of the bidding phase: a bid, a Blind Nil, and looking at cards that were dealt face down."""

from collections.abc import Collection, Mapping
from itertools import takewhile

from engine.cards import SEAT_NAMES, members
from engine.errors import IllegalBid
from engine.legality import LEAST_SUICIDE_BID, NIL, NO_BID, UNKNOWN_COUNT, dealt_face_down, legal_bids, partner_bid
from engine.rules import Rules
from engine.state import Bid, State


def check_bid(bid: int, seat: int, partner_bid: int, rules: Rules, trumps_held: int = UNKNOWN_COUNT) -> None:
    legal = legal_bids(partner_bid, rules.codes, trumps_held)
    if 0 <= bid <= 13 and legal >> bid & 1:
        return
    if not 0 <= bid <= 13:
        cause = "there are 13 tricks"
    elif rules.bidding == "suicide":
        cause = f"bidding is suicide, so one partner bids Nil and the other {LEAST_SUICIDE_BID} or more"
    elif rules.bidding != "standard":
        cause = f"bidding is {rules.bidding}, and the hand has {trumps_held} of the spades"
    elif bid < rules.codes.lowest_bid:
        cause = "nil_allowed is false"
    elif partner_bid != NO_BID and bid + partner_bid < rules.min_team_bid:
        cause = f"min_team_bid is {rules.min_team_bid}"
    else:
        cause = f"max_team_bid is {rules.max_team_bid}"
    allowed = members(legal)
    advice = f"from {allowed[0]} to {allowed[-1]}" if rules.bidding == "standard" else _in_words(allowed)
    raise IllegalBid(f"{SEAT_NAMES[seat]} cannot bid {bid}: {cause}. Bid {advice}.")


def _in_words(bids: list[int]) -> str:
    if len(bids) > 1 and bids[1] != bids[0] + 1:
        return f"{bids[0]} or {_in_words(bids[1:])}"
    return f"from {bids[0]} to {bids[-1]}" if len(bids) > 1 else str(bids[0])


def make_bid(state: State, seat: int, action: Bid) -> State:
    bid, blind, who = action.bid, state.blind, SEAT_NAMES[seat]
    if action.blind:
        if bid != NIL:
            raise IllegalBid(f"{who} cannot bid {bid} blind: only Nil is bid blind.")
        if not state.is_face_down(seat):
            raise IllegalBid(f"{who} cannot bid Blind Nil: {_why_face_up(state, seat)}.")
        blind = (*blind, seat)
    elif state.is_face_down(seat):
        raise IllegalBid(f"{who}'s cards are face down. Bid Blind Nil, or look at them before bidding {bid}.")
    check_bid(bid, seat, state.partner_bid(seat), state.standing.rules, state.trumps_held(seat))
    bids = (*state.bids[:seat], bid, *state.bids[seat + 1 :])
    return state._replace(bids=bids, blind=blind)


def look(state: State, seat: int) -> State:
    if not state.is_face_down(seat):
        raise IllegalBid(f"{SEAT_NAMES[seat]} has no face-down cards to look at: {_why_face_up(state, seat)}.")
    return state._replace(looked=(*state.looked, seat))


def _why_face_up(state: State, seat: int) -> str:
    rules, scores, _bags, hand_number = state.standing
    side = rules.sides.of(seat)
    score, other_score = scores[side], max(scores[rival] for rival in rules.sides.rivals(side))
    if not rules.blind_nil:
        return "blind_nil is false"
    if not dealt_face_down(score, other_score, hand_number, rules.codes):
        who = "the team" if rules.partners else SEAT_NAMES[seat]
        return f"blind_nil_behind is {rules.blind_nil_behind}, and {who} has {score} against {other_score}"
    if seat in state.looked:
        return "that seat has looked at its cards"
    if any(partner in state.blind for partner in rules.sides.partners(seat)):
        return "its partner has bid Blind Nil"
    return f"after its partner's bid, min_team_bid of {rules.min_team_bid} rules out Nil"


def make_bids(state: State, bids: Mapping[int, int], blind: Collection[int] = ()) -> State:
    """Makes the given bids in turn from a new deal, up to the first seat that has none.

    A seat that is face down and not in `blind` looks first.
    """
    if bids and state.bids_itself:
        raise IllegalBid("Hand 1 has no bids, since first_hand_bids_itself is true.")
    seats = takewhile(bids.__contains__, state.bidding_order)
    if not blind and not state.face_down:  # the usual case: nobody looks, so one new state is enough
        made, rules = list(state.bids), state.standing.rules
        for seat in seats:
            check_bid(bids[seat], seat, partner_bid(made, seat, rules.codes), rules, state.trumps_held(seat))
            made[seat] = bids[seat]
        return state._replace(bids=tuple(made))
    for seat in seats:
        if seat not in blind and state.is_face_down(seat):
            state = look(state, seat)
        state = make_bid(state, seat, Bid(bids[seat], seat in blind))
    return state
