"""What a game that is over adds to the figures of each of an app's players."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.arena import Tally, add, hand_tally
from engine.cards import ACE_OF_SPADES, TRUMPS, mask_of
from engine.events import Dealt, GameOver
from engine.hosted.game import Game
from engine.hosted.records import Record, Scored, StatusChanged
from engine.hosted.results import seat_results
from engine.hosted.shorthand import Summary, decode_summary
from engine.legality import NIL, NO_BID
from engine.scoring import HandResult, score_hand

_ACES = mask_of(range(ACE_OF_SPADES, 0, -13))


class OwnCounts(NamedTuple):
    """One player's counts, over the hands that were finished while they held the seat."""

    hands: int = 0
    bids: int = 0  # under some rules the first hand has none
    tricks_bid: int = 0
    tricks_won: int = 0
    nils: int = 0
    nils_made: int = 0
    spades: int = 0  # as dealt, with any jokers and promoted deuces
    aces: int = 0


class Figures(NamedTuple):
    side: Tally = Tally()
    own: OwnCounts = OwnCounts()
    quits: int = 0


class _Hand(NamedTuple):
    deal: Dealt
    scored_at: int  # a `seq`
    summary: Summary
    result: HandResult


def figures_by_player(game: Game, records: Sequence[Record]) -> dict[str, Figures]:
    """`records` need not have the moves. A player who has two seats is counted in the first."""
    hands, figures = list(_finished_hands(game, records)), {}
    for seat, result in sorted(seat_results(game).items()):
        if result.player is None or result.player in figures:
            continue
        side, left_at = game.hand.sides.of(seat), game.attendance[seat].gave_up or game.version
        tally = add([Tally(), *(hand_tally(hand.result, *hand.summary[:2], side) for hand in hands)])
        own = [OwnCounts(), *(_own_counts(hand, seat) for hand in hands if hand.scored_at <= left_at)]
        figures[result.player] = Figures(
            tally._replace(games=1, wins=int(result.outcome == "win")),
            OwnCounts(*map(sum, zip(*own, strict=True))),
            int(result.quit),
        )
    return figures


def ended_at(records: Sequence[Record]) -> int:
    """When a game that is over ended. Its last event may be a later rematch."""
    return next(at for _, at, fact in reversed(records) if isinstance(fact, GameOver | StatusChanged))


def _finished_hands(game: Game, records: Sequence[Record]) -> Iterator[_Hand]:
    deals = [fact for _, _, fact in records if isinstance(fact, Dealt)]
    ends = [seq for seq, _, fact in records if isinstance(fact, Scored)]
    standing = game.setup.standing
    for deal, scored_at, summary in zip(deals, ends, map(decode_summary, game.history.split()), strict=False):
        result = score_hand(standing, summary.bids, summary.tricks, summary.blind)
        yield _Hand(deal, scored_at, summary, result)
        standing = result.after


def _own_counts(hand: _Hand, seat: int) -> OwnCounts:
    bid, tricks, cards = hand.summary.bids[seat], hand.summary.tricks[seat], hand.deal.hands[seat] or 0
    return OwnCounts(
        hands=1,
        bids=int(bid != NO_BID),
        tricks_bid=0 if bid == NO_BID else bid,
        tricks_won=tricks,
        nils=int(bid == NIL),
        nils_made=int(bid == NIL and tricks == 0),
        spades=(cards & TRUMPS).bit_count(),
        aces=(cards & _ACES).bit_count(),
    )
