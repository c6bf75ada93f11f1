"""Turns a row into the networks' inputs. Every function writes into arrays of zeros.

Ranks are counted among the cards still out, and the suits are put in a standard order, as four slots. So positions
that differ only in the names of their cards look the same.
"""

from engine.bots.sharp.features import STYLES_AT, VARIANT_GAIN, describe_table, gauge
from engine.bots.sharp.jit import Array, above, below, count, helper, highest, lowest
from engine.bots.sharp.options import equal_cards
from engine.bots.sharp.rows import (
    DECK,
    DUCKED,
    HAND,
    LEADS,
    LED,
    PLAYED,
    PLAYS,
    RECEIVED,
    SLOUGHS,
    STYLE,
    TURN,
    VOIDS,
    WINNER,
    WINNING,
    cards_of,
    known_voids,
    same_side,
    seen_hand,
    unseen_cards,
)
from engine.cards import SPADES, suit_mask, suit_of
from engine.legality import NO_CARD, cards_beating

SUIT_WIDTH, OPEN_SUIT_WIDTH, CARD_WIDTH = 88, 96, 32
# By style. To the critic Regular is a sound player, and Casual a loose one.
_LOOSENESS_OF = (0, 1, 2, 1, 2)


@helper
def describe_seat(row: Array, table: Array, suits: Array) -> None:
    """What the mover can see: the table, and each of the four suit slots."""
    describe_table(row, table)
    slots = suit_slots(row)
    for slot in range(4):
        describe_suit(row, slots[slot], suits[slot])


@helper
def describe_deal(row: Array, table: Array, suits: Array) -> None:
    """All four hands, for the critic. In play these are sampled deals, never the real one."""
    describe_open_table(row, table)
    slots = suit_slots(row)
    for slot in range(4):
        describe_open_suit(row, slots[slot], suits[slot])


@helper
def describe_open_table(row: Array, out: Array) -> None:
    describe_table(row, out)
    for offset in range(4):
        style = int(row[STYLE + ((row[TURN] + offset) & 3)])
        gauge(out, STYLES_AT + 2 * offset, _LOOSENESS_OF[style], 2)


@helper
def suit_slots(row: Array) -> tuple[int, int, int, int]:
    """Spades, then the side suit led (or else the mover's longest), then the other two."""
    first = suit_of(row[LED])
    if not 0 <= first < SPADES:
        hand, first = seen_hand(row), 0
        for suit in range(1, SPADES):
            if count(suit_mask(suit, hand)) > count(suit_mask(first, hand)):
                first = suit
    return SPADES, first, (first + 1) % 3, (first + 2) % 3


@helper
def slot_of(row: Array, card: int) -> int:
    slots, slot = suit_slots(row), 0
    while slots[slot] != suit_of(card):
        slot += 1
    return slot


@helper
def _rank(card: int, suit_cards: int) -> int:
    """Counted down from 12, so that the big joker stands where the ace did."""
    return max(12 - count(suit_cards & above(card)), 0)


@helper
def describe_suit(row: Array, suit: int, out: Array) -> None:
    seat, mask = row[TURN], cards_of(row, suit)
    own, unseen = seen_hand(row) & mask, unseen_cards(row) & mask
    live, remaining = own | unseen, own
    while remaining:
        card = lowest(remaining)
        remaining &= remaining - 1
        from_top, from_bottom = count(live & above(card)), count(live & below(card))
        if from_top < 10:
            out[from_top] = 1
        if from_bottom < 9:
            out[10 + from_bottom] = 1
    gauge(out, 19, count(own), 7)
    gauge(out, 26, count(unseen), 11)
    out[37] = count(own) / 5
    out[38] = suit == SPADES
    out[39] = suit == suit_of(row[LED])
    if suit == suit_of(row[WINNING]):
        higher, lower = count(unseen & above(row[WINNING])), count(unseen & below(row[WINNING]))
        out[40], out[41], out[42], out[43] = 1, higher == 0, higher < 2, higher / 5
        out[44], out[45], out[46] = lower == 0, lower < 3, lower / 5
    out[47] = row[LEADS + seat] & mask != 0
    out[48] = row[SLOUGHS + seat] & mask != 0
    out[49] = row[VOIDS + seat] & mask != 0

    for offset in range(1, 4):
        other, at = (seat + offset) & 3, 40 + 10 * offset
        played, ducked = row[PLAYED + other] & mask, row[DUCKED + other] & mask
        out[at] = known_voids(row, other) & mask != 0
        if played:
            out[at + 1] = count(played) / 3
            out[at + 2] = count(row[LEADS + other] & mask) / 2
            out[at + 3] = count(row[SLOUGHS + other] & mask) / 2
            out[at + 4] = (_rank(highest(played), mask) + 1) / 13
            out[at + 5] = (13 - _rank(lowest(played), mask)) / 13
            out[at + 6] = count(unseen & below(lowest(played))) / 3
            out[at + 7] = count(unseen & below(highest(played))) / 5
        if ducked:
            out[at + 8] = 1
            out[at + 9] = count(unseen & above(lowest(ducked))) / 3

    out[80] = VARIANT_GAIN * (count(mask) - 13) / 2
    with_partner = row[RECEIVED + (seat ^ 2)] & unseen
    if with_partner:
        out[81] = VARIANT_GAIN * count(with_partner) / 2
        out[82] = VARIANT_GAIN * (unseen & above(highest(with_partner)) == 0)
        out[83] = VARIANT_GAIN * count(unseen & below(highest(with_partner))) / count(unseen)
        out[84] = VARIANT_GAIN * count(unseen & below(lowest(with_partner))) / count(unseen)
    from_partner = row[RECEIVED + seat] & mask
    if from_partner:
        out[85] = VARIANT_GAIN * count(from_partner) / 2
        out[86] = VARIANT_GAIN * _rank(lowest(from_partner), mask) / 12
        out[87] = VARIANT_GAIN * (from_partner & own != 0)


@helper
def describe_card(row: Array, card: int, out: Array) -> None:
    seat, mask = row[TURN], cards_of(row, suit_of(card))
    own, unseen, equals = row[HAND + seat] & mask, unseen_cards(row) & mask, equal_cards(row, card)
    higher, lower = count(unseen & above(card)), count(unseen & below(card))
    own_higher, own_lower = own & ~equals & above(card), own & ~equals & below(card)
    gauge(out, 0, higher, 5)
    gauge(out, 5, lower, 5)
    out[10], out[11] = higher / 6, lower / 6
    out[12], out[13] = own_higher == 0, count(own_higher) / 3
    out[14], out[15] = own_lower == 0, count(own_lower) / 3
    gauge(out, 16, count(equals) - 1, 2)
    if own_higher:
        out[18] = 1 / max(count(unseen & above(card) & below(lowest(own_higher))), 1)
    if own_lower:
        out[19] = 1 / max(count(unseen & below(card) & above(highest(own_lower))), 1)
    out[20] = suit_of(card) == SPADES
    out[21] = _rank(card, mask) / 12
    out[22] = lower / max(higher + lower, 1)
    if row[LED] == NO_CARD:
        out[23] = 1
        return
    takers = cards_beating(row[WINNING], row[DECK])
    takes = takers >> card & 1 == 1
    out[24] = suit_of(card) != suit_of(row[LED])
    if takes:
        out[25] = 1
        out[26] = own_lower & takers == 0
        out[27] = same_side(row, row[WINNER], seat)
        out[28] = row[PLAYS] & 3 == 3
        out[29] = higher == 0
    else:
        out[30] = own_higher & ~takers == 0
        out[31] = same_side(row, row[WINNER], seat)


@helper
def describe_open_suit(row: Array, suit: int, out: Array) -> None:
    mask = cards_of(row, suit)
    live = (row[HAND] | row[HAND + 1] | row[HAND + 2] | row[HAND + 3]) & mask
    contested = row[LED] != NO_CARD and (suit == suit_of(row[LED]) or suit == SPADES)
    out[92], out[93], out[94] = suit == SPADES, suit == suit_of(row[LED]), suit == suit_of(row[WINNING])
    for offset in range(4):
        seat, at = (row[TURN] + offset) & 3, 23 * offset
        own = remaining = row[HAND + seat] & mask
        while remaining:
            card = lowest(remaining)
            remaining &= remaining - 1
            from_top, from_bottom = count(live & above(card)), count(live & below(card))
            if from_top < 7:
                out[at + from_top] = 1
            if from_bottom < 5:
                out[at + 7 + from_bottom] = 1
        gauge(out, at + 12, count(own), 6)
        out[at + 18] = row[VOIDS + seat] & mask != 0
        if own:
            out[at + 19] = count(live & below(lowest(own))) / 6
            out[at + 20] = count(live & below(highest(own))) / 8
        if contested:
            takers = cards_beating(row[WINNING], row[DECK])
            out[at + 21], out[at + 22] = own & takers != 0, own & ~takers != 0
