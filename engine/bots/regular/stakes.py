"""What the current trick and each intact Nil are worth to Regular's side, in the units of `Race.expected`."""

from math import sqrt
from typing import NamedTuple

from engine.bots.regular.race import Race, remembered_race
from engine.bots.regular.splits import NIL_CLAIM, likelihoods, splits, tally
from engine.bots.regular.tuning import tuning_for
from engine.bots.situation import Situation
from engine.legality import NIL

# A seat's claim on the remaining tricks is this share of them, plus what it still needs for its bid.
_CLAIM_A_TRICK = 0.27


class Stakes(NamedTuple):
    """A trick's worth is measured against its going to an average opponent."""

    own_trick: float
    partners_trick: float
    opponents_tricks: dict[int, float]  # by seat; empty if the opponents are one team
    broken_nils: dict[int, float]  # by seat


def stakes(now: Situation, own_tricks: float) -> Stakes:
    """`own_tricks` is how many tricks the mover expects of the cards in its hand."""
    table, sides = now.table, now.sides
    claims, sides_claims, so_far = [], [0.0] * len(sides.names), 0
    for seat, (bid, won) in enumerate(zip(table.bids, table.tricks_won, strict=False)):
        side = sides.of(seat)
        claims.append(NIL_CLAIM if bid == NIL else _CLAIM_A_TRICK * now.tricks_left + max(bid - won, 0))
        sides_claims[side] += claims[seat]
        so_far += tally(side, won)
    rivals = tuple([(rival, sides_claims[rival]) for rival in sides.rivals(now.side)])
    later = splits(now.side, _later_tricks(now, own_tricks, claims), now.tricks_left - 1, rivals)

    race = _race(now)
    if_won_by = [race.expected(later, so_far + tally(side, 1)) for side in range(len(sides_claims))]
    usual, all_claims = 0.0, sum([claim for _, claim in rivals])
    for rival, claim in rivals:
        usual += if_won_by[rival] * (claim / all_claims)

    def if_won_by_nil(seat: int) -> float:
        return _race(now, seat).expected(later, so_far + tally(sides.of(seat), 1))

    partners_trick = if_won_by[now.side] - usual
    # The tricks of a broken Nil may not count toward the contract.
    own_trick = if_won_by_nil(now.seat) - usual if table.bids[now.seat] == NIL else partners_trick
    opponents_tricks = {seat: if_won_by[sides.of(seat)] - usual for seat in now.opponents if len(rivals) > 1}
    broken_nils = {seat: if_won_by_nil(seat) - if_won_by[sides.of(seat)] for seat in now.intact_nils}
    return Stakes(own_trick, partners_trick, opponents_tricks, broken_nils)


def _race(now: Situation, *nil_takers: int) -> Race:
    """The race as it stands, or after one more trick for a Nil bidder."""
    table = now.table
    nil_tricks = [won if bid == NIL else 0 for bid, won in zip(table.bids, table.tricks_won, strict=True)]
    for seat in nil_takers:
        nil_tricks[seat] += 1
    return remembered_race(table.standing, table.bids, now.side, tuple(nil_tricks), table.blind)


def _later_tricks(now: Situation, own_tricks: float, claims: list[float]) -> list[tuple[int, float]]:
    """How many tricks the mover's side may take after this one, each number with its chance."""
    left, tuning = now.tricks_left, tuning_for(now.table.standing.rules)
    partners_claim = 0 if now.partner is None else claims[now.partner]
    partners_tricks = (left - own_tricks) * partners_claim / (claims[now.left] + claims[now.across] + claims[now.right])
    certain = min(now.certain_tricks(), left - 1)
    doubtful = own_tricks + partners_tricks - tuning.overstated - certain
    counts = likelihoods(doubtful, tuning.playing_spread * sqrt(left - certain), left - 1 - certain)
    return [(certain + count, chance) for count, chance in counts]
