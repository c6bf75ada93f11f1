"""A hand as a beginner is taught to judge it before bidding, in words."""

from engine.bots.casual.passing import by_danger
from engine.bots.reasons.facts import above, below
from engine.bots.reasons.words import count, joined, listed, one_of_suit
from engine.bots.situation import TEN, certain_tricks
from engine.cards import PRINTED_NAMES, SPADES, SUIT_NAMES, TRUMPS, mask_of, members, rank_of, suit_mask, suit_of
from engine.legality import NO_BID
from engine.view import SeatView

_LONGEST_SUIT_FOR_A_KING = 5  # in a longer one, the second round is likely to be trumped
_USUAL_BID = 3


def trick_count(view: SeatView, bid: int) -> str:
    """The tricks that the hand can count on, and how `bid` stands to that number."""
    tricks, sources = likely_tricks(view)
    if not tricks:
        return f"You have no likely winner, so bidding {bid} relies on {_lesser_cards(view)}."
    counted = f"You can count {count(tricks, 'likely trick')}: {joined(sources)}."
    if bid < tricks:
        return f"{counted} Bidding {bid} leaves {tricks - bid} to spare, in case of bad luck."
    if bid > tricks:
        return f"{counted} Bidding {bid} relies on {bid - tricks} more from {_lesser_cards(view)}."
    return counted


def nil_risk(hand: int) -> str:
    """What a Nil has most to fear."""
    spades, side_cards = members(hand & TRUMPS), by_danger(hand & ~TRUMPS)
    text = f"Your highest spade is {PRINTED_NAMES[spades[-1]]}" if spades else "You have no spades"
    if not side_cards:
        return f"{text}."
    card = side_cards[0]
    guards = count(below(card, hand).bit_count(), f"lower {one_of_suit(card)}")
    return f"{text}. In the other suits, watch {PRINTED_NAMES[card]}: you have {guards} to play first."


def nil_danger(hand: int) -> str:
    """A sentence on the card that speaks most against a Nil, or nothing if the hand has no such card."""
    card = by_danger(hand)[0]
    return f" A Nil would risk taking a trick with {PRINTED_NAMES[card]}." if rank_of(card) >= TEN else ""


def likely_tricks(view: SeatView) -> tuple[int, list[str]]:
    """Their number, and where they come from."""
    hand, deck = view.hand, view.table.standing.rules.codes.deck
    winners = mask_of(card for card in members(hand) if _is_likely_winner(card, hand, deck))
    spades, top_spades = (hand & TRUMPS).bit_count(), (winners & TRUMPS).bit_count()
    by_length = min(max(spades - (deck & TRUMPS).bit_count() // 4, 0), spades - top_spades)
    by_length = max(by_length, certain_tricks(hand, deck & ~hand) - top_spades)
    short_suits = [SUIT_NAMES[suit] for suit in range(SPADES) if suit_mask(suit, hand).bit_count() <= 1]
    short_suits = short_suits[: max(spades - top_spades - 2 * by_length, 0)]  # a spade cannot count twice
    sources = (
        [listed(winners).replace(" and ", ", ") if by_length or short_suits else listed(winners)] if winners else []
    )
    if by_length:
        sources.append(f"{by_length} for holding {spades} spades")
    if short_suits:
        sources.append(f"{len(short_suits)} for trumping {' or '.join(short_suits)}")
    return winners.bit_count() + by_length + len(short_suits), sources


def _is_likely_winner(card: int, hand: int, deck: int) -> bool:
    """One of the top three spades or the top two of a side suit, with a lower card to give up to each higher one."""
    rank_from_the_top, length = above(card, deck).bit_count(), suit_mask(suit_of(card), hand).bit_count()
    if below(card, hand).bit_count() < above(card, deck & ~hand).bit_count():
        return False
    if suit_of(card) == SPADES:
        return rank_from_the_top < 3
    return rank_from_the_top == 0 or (rank_from_the_top == 1 and length <= _LONGEST_SUIT_FOR_A_KING)


def _lesser_cards(view: SeatView) -> str:
    bids = [bid for bid in view.table.bids if bid != NO_BID]
    if len(bids) >= 2 and sum(bids) < _USUAL_BID * len(bids):
        return f"your middling cards, as the others have bid only {sum(bids)} so far"
    return "your middling cards"
