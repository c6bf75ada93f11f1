"""Regular's bid: the one with the best expected outcome, given its hand, the earlier bids and the score."""

from engine.bots.etiquette import nil_would_pass
from engine.bots.regular.forecast import Forecast
from engine.bots.regular.hand import lone_nil_chance, nil_chance, strength
from engine.bots.regular.passing import nil_chance_after_passing
from engine.bots.situation import ranks_by_suit
from engine.cards import members
from engine.legality import NIL
from engine.rules import BIDDING_STANDARD
from engine.scoring import BIG_CONTRACT
from engine.view import SeatView

# However desperate the score, a bid stays within this many tricks of what the hand should take.
_FURTHEST_BID = 1.5
_FURTHEST_FOR_200 = 3
_WORST_NIL_CHANCE = 0.3  # Regular never bids a less likely Nil, unless the variant leaves it little choice
_UNREASONABLE = -100.0  # the value of a bid outside those limits, far below any real one


def bid_values(view: SeatView, options: int) -> dict[int, float]:
    rules, partner_bid = view.table.standing.rules.codes, view.table.partner_bid(view.seat)
    suits = ranks_by_suit(view.hand, rules.deck)
    own = strength(suits, rules.deck)
    forecast = Forecast(view, own)
    natural = min(
        max(own + forecast.tricks_from_partner(), members(options & ~(1 << NIL))[0]), options.bit_length() - 1
    )
    bid_for_200 = BIG_CONTRACT - max(partner_bid, 0) if rules.ten_for_200 else None

    values = {}
    for bid in members(options & ~(1 << NIL)):
        distance = abs(bid - natural)
        in_reach = distance < (_FURTHEST_FOR_200 if bid == bid_for_200 else _FURTHEST_BID)
        values[bid] = forecast.value(bid) if in_reach else _UNREASONABLE - distance
    if options >> NIL & 1:
        if passed := nil_would_pass(view):
            chance = nil_chance_after_passing(view.hand, passed, rules.deck, forecast.partners_strength)
        elif view.table.standing.rules.partners:
            chance = nil_chance(suits, forecast.partners_strength)
        else:
            chance = lone_nil_chance(suits)
        in_reach = chance > _WORST_NIL_CHANCE or rules.bidding != BIDDING_STANDARD
        values[NIL] = forecast.value(NIL, chance) if in_reach else _UNREASONABLE - 13
    return values
