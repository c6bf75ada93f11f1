"""Regular's choice with its cards face down: a Blind Nil, if that wins more games than bidding an average hand."""

from engine.bots.regular.forecast import AVERAGE_STRENGTH, Forecast
from engine.cards import members
from engine.legality import BLIND_NIL, LOOK, NIL, cards_to_pass, legal_bids
from engine.view import SeatView

# Three kinds of hand that looking may reveal. Each has its share of the deals, and its chance of making a Nil.
_HANDS_SEEN = ((0.15, 0.85), (0.2, 0.5), (0.65, 0.0))
_BIDS_WEIGHED = 3


def blind_values(view: SeatView) -> dict[int, float]:
    rules, partner_bid = view.table.standing.rules.codes, view.table.partner_bid(view.seat)
    forecast = Forecast(view, AVERAGE_STRENGTH)
    bids = sorted(members(legal_bids(partner_bid, rules) & ~(1 << NIL)), key=lambda bid: abs(bid - AVERAGE_STRENGTH))
    nil_made, nil_broken = forecast.value(NIL, 1), forecast.value(NIL, 0)
    plain = max(map(forecast.value, bids[:_BIDS_WEIGHED]), default=nil_broken)
    looking = sum(share * max(plain, chance * nil_made + (1 - chance) * nil_broken) for share, chance in _HANDS_SEEN)
    chance = forecast.any_hand_nil_chance(view.seat, cards_to_pass(NIL, partner_bid, True, rules))
    return {LOOK: looking, BLIND_NIL: forecast.value(NIL, chance, blind=True)}
