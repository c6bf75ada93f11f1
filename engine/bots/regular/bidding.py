"""Regular's bid: the one with the best expected outcome, given its hand, the earlier bids and the score."""

from math import exp

from engine.bots.regular.race import likelihoods, share_tricks, worth
from engine.cards import ONE_SUIT, SPADES, members
from engine.legality import NIL, NO_BID
from engine.view import SeatView

_SPREAD = 1.1
_CAUTION = 0.0
_UNDERBID = 0.35
_NIL_STRENGTH = 1.0
_NIL_TRICKS_LOST = 0.6
_NIL_BIAS = 0.0
_OTHERS_NIL_CHANCE = 0.75
_NEAR = 2.6


def bid_values(view: SeatView, options: int) -> dict[int, float]:
    seat, table = view.seat, view.table
    suits = [members(view.hand >> 13 * suit & ONE_SUIT) for suit in range(4)]
    strength = _strength(suits)
    strengths = _table_strengths(table.bids, seat, strength)
    team_tricks = strengths[seat] + strengths[seat ^ 2] + (13 - sum(strengths)) / 2 - _CAUTION
    bids = [
        max(1, round(guess - _UNDERBID)) if bid == NO_BID else bid
        for bid, guess in zip(table.bids, strengths, strict=True)
    ]

    values = {}
    for bid in members(options):
        bids[seat] = bid
        if bid == NIL:
            chance = _nil_chance(suits, strengths[seat ^ 2], table.bids[seat ^ 2] == NIL)
            tricks = team_tricks - strength * _NIL_TRICKS_LOST
            values[bid] = chance * _expected(view, bids, tricks, []) + (1 - chance) * _expected(
                view, bids, tricks + 1, [seat]
            )
        elif abs(bid - strength) < _NEAR:
            values[bid] = _expected(view, bids, team_tricks, [])
        else:
            values[bid] = -10 - abs(bid - strength)
    return values


def _table_strengths(bids: tuple[int, ...], seat: int, strength: float) -> list[float]:
    strengths = [0.0 if bid == NO_BID else _NIL_STRENGTH if bid == NIL else bid + _UNDERBID for bid in bids]
    strengths[seat] = strength
    silent = [other for other in range(4) if other != seat and bids[other] == NO_BID]
    rest = max(13 - sum(strengths), len(silent))
    for other in silent:
        strengths[other] = rest / len(silent)
    return strengths


def _expected(view: SeatView, bids: list[int], team_tricks: float, broken: list[int]) -> float:
    team = view.seat % 2
    cases = [(broken, 1.0)]
    for other in range(4):
        if bids[other] == NIL and other != view.seat:
            cases = [(nils, chance * _OTHERS_NIL_CHANCE) for nils, chance in cases] + [
                ([*nils, other], chance * (1 - _OTHERS_NIL_CHANCE)) for nils, chance in cases
            ]
    return sum(
        chance * likelihood * worth(view.table.standing, bids, share_tricks(bids, team, tricks, nils), team)
        for tricks, likelihood in likelihoods(team_tricks, _SPREAD, 13)
        for nils, chance in cases
    )


def _strength(suits: list[list[int]]) -> float:
    spades = suits[SPADES]
    tricks = sum((0.2, 0.35, 0.55, 0.8, 1.0)[rank - 8] for rank in spades if rank >= 8)
    tricks += (0, 0.05, 0.15, 0.4, 0.9)[min(len(spades), 4)] + 0.8 * max(0, len(spades) - 4)
    for ranks in suits[:SPADES]:
        tricks += (
            0.9 * (12 in ranks) + 0.6 * (11 in ranks and len(ranks) > 1) + 0.25 * (10 in ranks and 2 < len(ranks) < 5)
        )
        tricks += max(0, 3 - len(ranks)) * 0.1 * min(len(spades), 4)
    return tricks


def _nil_chance(suits: list[list[int]], partner_strength: float, partner_nil: bool) -> float:
    risk = 0.0
    for suit, ranks in enumerate(suits):
        if suit == SPADES:
            risk += sum(0.2 + (rank / 9) ** 4 for rank in ranks) + 2 * max(0, len(ranks) - 3)
        else:
            risk += sum(
                weight * max(0, rank - safe)
                for rank, safe, weight in zip(ranks, (2, 5, 8), (0.25, 0.2, 0.15), strict=False)
            )
    return 1 / (1 + exp(risk - 2.2 - _NIL_BIAS - 0.25 * partner_strength + partner_nil))
