"""Two cards that the mover could have played, or passed."""

from collections.abc import Callable

from engine.bots.decision import Reason
from engine.bots.reasons.facts import above, below, is_highest
from engine.bots.reasons.words import one_of_suit
from engine.bots.situation import Situation
from engine.cards import PRINTED_NAMES, SEAT_NAMES, suit_of


class ComparedCard:
    """One of the two. In a sentence it reads as its name."""

    def __init__(self, now: Situation, number: int) -> None:
        self.number, self.suit = number, suit_of(number)
        self.on_top = now.takes(number)  # whether it would be the best in the trick so far
        self.above, self.below = above(number, now.unseen), below(number, now.unseen)  # the unseen cards of its suit

    def __str__(self) -> str:
        return PRINTED_NAMES[self.number]


class Pair:
    def __init__(self, now: Situation, better: int, chosen: int) -> None:
        self.now, self.better, self.chosen = now, ComparedCard(now, better), ComparedCard(now, chosen)
        same_suit = self.better.suit == self.chosen.suit
        self.better_is_higher, self.better_is_lower = same_suit and better > chosen, same_suit and better < chosen
        self.leads_differ = not now.position and not same_suit
        self.both_on_top = self.better.on_top and self.chosen.on_top
        self.both_under = not self.better.on_top and not self.chosen.on_top
        self.only_better_on_top = self.better.on_top and not self.chosen.on_top
        self.only_chosen_on_top = self.chosen.on_top and not self.better.on_top

    def as_top(self, card: ComparedCard) -> str:
        """For a card that no other seat can beat in its suit: "the top heart", or "a top heart" if it has an equal."""
        return f"{'the' if is_highest(self.now, card.number) else 'a'} top {one_of_suit(card.number)}"

    @property
    def best_so_far(self) -> str:
        """The card that is winning the trick, with its owner, such as "West's 9H"."""
        owner = "your partner" if self.now.winner == self.now.partner else SEAT_NAMES[self.now.winner]
        return f"{owner}'s {PRINTED_NAMES[self.now.winning]}"


# A fact that holds for the better card and not for the chosen one, or None if the two do not differ in that way.
Contrast = Callable[[Pair], Reason | None]
