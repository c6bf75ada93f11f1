"""Regular's card: the one that gains most on this trick for what it gives up on later ones.

Values are in tricks until they are multiplied by what a trick, or a broken Nil, is worth in this game.
The numbers in the formulas were tuned in matches between versions of this player.
"""

from engine.bots.regular.nils import opponents_risk, own_risk, partners_risk
from engine.bots.regular.odds import can_beat, can_trump, height, later_chances
from engine.bots.regular.stakes import stakes
from engine.bots.situation import Situation, situation_of
from engine.cards import SPADES, TRUMPS, members, rank_of, suit_of
from engine.legality import NIL
from engine.view import SeatView


def card_values(view: SeatView, options: int) -> dict[int, float]:
    now = situation_of(view)
    if now.seat in now.intact_nils:
        return {card: -own_risk(now, card) for card in members(options)}

    later: dict[int, float] = {}
    for suit in range(4):
        if held := now.holding(suit):
            later |= later_chances(now, suit, held)
    own_trick, partners_trick, opponents_tricks, broken_nils = stakes(now, sum(later.values()))

    values = {}
    if_lost = _winners(now, members(losers)[0]) if (losers := options & ~now.takers) else (0, 0)
    for card in members(options):
        mine, partners = _winners(now, card) if now.takes(card) else if_lost
        future = _for_tricks(now, card, later) if own_trick > 0 else _against_bags(now, card, later)
        value = own_trick * (mine + future) + partners_trick * partners
        if opponents_tricks:
            value += _to_the_right_opponent(now, card, opponents_tricks)
        for seat, stake in broken_nils.items():
            if seat == now.partner:
                value += stake * partners_risk(now, card, seat)
            else:
                # Winning the trick brings the lead, from which to attack.
                value += stake * (opponents_risk(now, card, seat) + 0.028 * mine)
        values[card] = value
    return values


def _to_the_right_opponent(now: Situation, card: int, opponents_tricks: dict[int, float]) -> float:
    """In cutthroat it matters which opponent gets the trick: one may need it for the game, and another get a bag."""
    suit, best = now.suit_led(card), now.best_after(card)
    value = 0 if best == card else opponents_tricks[now.winner]
    for seat in now.to_play:
        if seat not in now.intact_nils:
            value += can_beat(now, seat, suit, best) * (opponents_tricks[seat] - value)
    return value


def _winners(now: Situation, card: int) -> tuple[float, float]:
    """The chances that this trick goes to the mover, and to its partner."""
    suit, best = now.suit_led(card), now.best_after(card)
    holds, partner_beats = 1.0, 0.0
    for seat in now.to_play:
        if seat in now.intact_nils:
            continue
        if seat == now.partner:
            partner_beats = can_beat(now, seat, suit, best)
        else:
            holds *= 1 - can_beat(now, seat, suit, best)
    # When both sides can go higher, each is as likely to have the top card.
    contested = (1 - holds) * partner_beats / 2
    if best == card:
        return holds, contested
    return 0, contested + holds * (1 if now.winner == now.partner else partner_beats)


def _for_tricks(now: Situation, card: int, later: dict[int, float]) -> float:
    """What playing the card does to the side's later tricks, when it wants them."""
    suit = suit_of(card)
    held = now.holding(suit)
    top = held.bit_length() - 1
    shortness = 1 / held.bit_count() if now.hand & TRUMPS else 0
    change = -0.72 * later[card] - 0.004 * rank_of(card)

    if not now.position:
        if now.is_top(card):
            change += 0.08
        elif card != top:
            change -= 0.3 * later[top]  # leading low from a suit exposes its high card
        if suit == SPADES:
            return change - 0.03 + 0.19 * (held.bit_count() - (now.unseen & TRUMPS).bit_count() / 3)
        if now.partner is not None and now.table.bids[now.partner] != NIL:
            change += 0.3 * can_trump(now, now.partner, suit)
        return change + 0.43 * shortness - 0.4 * sum(can_trump(now, seat, suit) for seat in now.opponents)

    if suit != suit_of(now.led):
        if card != top:
            change -= 0.38 * (later[top] - later_chances(now, suit, held ^ 1 << card)[top])  # one fewer to protect it
        return change + (0.16 * now.takes(card) if suit == SPADES else 0.25 * shortness)
    if now.position == 1 and now.takes(card) and not now.is_top(card):
        change -= 0.23 * height(now, card)  # a middling card in second seat is often wasted
    return change


def _against_bags(now: Situation, card: int, later: dict[int, float]) -> float:
    """What playing the card does to the side's later tricks, when it wants none."""
    suit = suit_of(card)
    change = -0.45 * later[card] - 0.3 * height(now, card)
    if suit not in (SPADES, now.suit_led(card)):
        change -= 0.28 / now.holding(suit).bit_count()  # a void makes room for more discards
    return change
