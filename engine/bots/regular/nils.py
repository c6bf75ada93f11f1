"""How much a card adds to the chance that an intact Nil is broken, on this trick or a later one."""

from engine.bots.regular.odds import can_beat, height, must_beat
from engine.bots.situation import Situation
from engine.cards import SPADES, suit_of


def own_risk(now: Situation, card: int) -> float:
    """Lose the trick if possible, with a high card from a short suit."""
    wins = float(now.takes(card))
    if wins:
        for seat in now.to_play:
            wins *= 1 - (can_beat if seat == now.partner else must_beat)(now, seat, now.suit_led(card), card)
    return wins - (1 - wins) * 0.25 * height(now, card) / now.holding(suit_of(card)).bit_count()


def partners_risk(now: Situation, card: int, partner: int) -> float:
    """Overtake, or play high ahead of the partner, and otherwise keep the high cards and spades that cover later."""
    risk = 0.0
    if partner in now.to_play:
        forced, unsafe = _pressure_on(now, card, partner)
        risk = 0.66 * forced + 0.23 * unsafe
    elif now.winner == partner and not now.takes(card):
        risk = 1.0
        for seat in now.to_play:
            risk *= 1 - must_beat(now, seat, suit_of(now.led), now.winning)
    return risk + 0.1 * _height_spent(now, card, partner) + 0.085 * (suit_of(card) == SPADES)


def opponents_risk(now: Situation, card: int, bidder: int) -> float:
    """Stay under the bidder, or play low ahead of it, and otherwise keep the low cards that do so later."""
    risk = 0.0
    if bidder in now.to_play:
        forced, unsafe = _pressure_on(now, card, bidder)
        risk = 0.31 * forced + 0.16 * unsafe
    elif now.winner == bidder and not now.takes(card):
        risk = 1.0
        for seat in now.to_play:
            if seat == now.partner:
                risk *= 1 - must_beat(now, seat, suit_of(now.led), now.winning)
            else:
                risk *= 1 - 0.5 * can_beat(now, seat, suit_of(now.led), now.winning)
    return risk + 0.035 * _height_spent(now, card, bidder)


def _pressure_on(now: Situation, card: int, bidder: int) -> tuple[float, float]:
    """For a Nil bidder yet to play: the chance that it must go on top, and the share of the suit that would do so."""
    suit, best = now.suit_led(card), now.best_after(card)
    if suit_of(best) != suit or now.is_void(bidder, suit):
        return 0, 0
    return must_beat(now, bidder, suit, best), 1 - height(now, best)


def _height_spent(now: Situation, card: int, bidder: int) -> float:
    """How high the card is, in a suit that the bidder may still hold."""
    return 0 if now.is_void(bidder, suit_of(card)) else height(now, card)
