"""What the current trick and each intact Nil are worth to Regular's side, in the units of `Race.worth`."""

from math import sqrt
from operator import add
from typing import NamedTuple

from engine.bots.regular.race import Race, remembered_race
from engine.bots.regular.splits import NIL_CLAIM, likelihoods, splits
from engine.bots.regular.tuning import tuning_for
from engine.bots.situation import Situation
from engine.legality import NIL

# A seat's claim on the remaining tricks is this share of them, plus what it still needs for its bid.
_CLAIM_A_TRICK = 0.27


class Stakes(NamedTuple):
    """A trick's worth is measured against its going to an average opponent."""

    own_trick: float
    partners_trick: float
    opponents_tricks: dict[int, float]  # by seat; all 0 if the opponents are one team
    broken_nils: dict[int, float]  # by seat


def stakes(now: Situation, own_tricks: float) -> Stakes:
    """`own_tricks` is how many tricks the mover expects of the cards in its hand."""
    claims = [_claim(now, seat) for seat in range(4)]
    rivals = now.sides.rivals(now.side)
    rivals_claims = tuple([sum(map(claims.__getitem__, now.sides.seats[rival])) for rival in rivals])
    later = splits(now.side, _later_tricks(now, own_tricks, claims), now.tricks_left - 1, rivals_claims)
    so_far = [now.tricks_taken(side) for side in range(len(now.sides.seats))]

    def worth_if_won_by(side: int, race: Race) -> float:
        taken = so_far.copy()
        taken[side] += 1
        return sum([chance * race.worth(tuple(map(add, taken, more))) for more, chance in later])

    race = _race(now)
    if_lost = {rival: worth_if_won_by(rival, race) for rival in rivals}
    usual, all_claims = 0.0, sum(rivals_claims)
    for rival, claim in zip(rivals, rivals_claims, strict=True):
        usual += if_lost[rival] * (claim / all_claims)
    partners_trick = own_trick = worth_if_won_by(now.side, race) - usual
    if now.table.bids[now.seat] == NIL:
        # The tricks of a broken Nil may not count toward the contract.
        own_trick = worth_if_won_by(now.side, _race(now, now.seat)) - usual
    opponents_tricks = {seat: if_lost[now.sides.of(seat)] - usual for seat in now.opponents}
    broken_nils = {
        seat: worth_if_won_by(now.sides.of(seat), _race(now, seat)) - worth_if_won_by(now.sides.of(seat), race)
        for seat in now.intact_nils
    }
    return Stakes(own_trick, partners_trick, opponents_tricks, broken_nils)


def _race(now: Situation, *nil_takers: int) -> Race:
    """The race as it stands, or after one more trick for a Nil bidder."""
    table = now.table
    nil_tricks = [won if bid == NIL else 0 for bid, won in zip(table.bids, table.tricks_won, strict=True)]
    for seat in nil_takers:
        nil_tricks[seat] += 1
    return remembered_race(table.standing, table.bids, now.side, tuple(nil_tricks), table.blind)


def _claim(now: Situation, seat: int) -> float:
    bid, won = now.table.bids[seat], now.table.tricks_won[seat]
    return NIL_CLAIM if bid == NIL else _CLAIM_A_TRICK * now.tricks_left + max(bid - won, 0)


def _later_tricks(now: Situation, own_tricks: float, claims: list[float]) -> list[tuple[int, float]]:
    """How many tricks the mover's side may take after this one, each number with its chance."""
    left, tuning = now.tricks_left, tuning_for(now.table.standing.rules)
    partners_claim = 0 if now.partner is None else claims[now.partner]
    partners_tricks = (left - own_tricks) * partners_claim / (claims[now.left] + claims[now.across] + claims[now.right])
    certain = min(now.certain_tricks(), left - 1)
    doubtful = own_tricks + partners_tricks - tuning.overstated - certain
    counts = likelihoods(doubtful, tuning.playing_spread * sqrt(left - certain), left - 1 - certain)
    return [(certain + count, chance) for count, chance in counts]
