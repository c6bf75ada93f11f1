"""What the mover is playing for, as clauses of a reason."""

from engine.bots.reasons.facts import bags_hurt
from engine.bots.reasons.words import count
from engine.bots.situation import Situation, certain_tricks
from engine.cards import PRINTED_NAMES, SEAT_NAMES
from engine.legality import NIL
from engine.rules import NIL_TRICKS_BAGS


def need_for_tricks(now: Situation) -> str | None:
    """None unless a trick of the mover's would help its side to score."""
    if now.table.bids_itself:
        return "This hand has no bids and every trick scores"
    if not now.contract_open(now.seat) or not now.tricks_count(now.seat):
        return None
    tricks = count(now.needed(now.seat), "more trick" if now.tricks_taken(now.side) else "trick")
    return f"{'You need' if now.partner is None else 'Your team needs'} {tricks}"


def fear_of_bags(now: Situation, card: int) -> str | None:
    """None unless the mover has enough tricks without this one, and extra tricks cost points."""
    if not bags_hurt(now):
        return None
    needed = now.needed(now.seat)
    if now.table.bids[now.seat] == NIL:
        is_a_bag = needed <= 0 if now.tricks_count(now.seat) else now.rules.failed_nil_tricks == NIL_TRICKS_BAGS
        return "Your Nil has failed and another trick would be a bag" if is_a_bag else None
    if needed <= 0:
        return "Your contract is made and another trick would be a bag"
    if needed <= certain_tricks(now.hand & ~(1 << card), now.unseen):
        return "Your spades are sure to make your contract and other tricks would be bags"
    return None


def opponent_to_set(now: Situation) -> int | None:
    """Of the opponents who could get this trick and still need some, the one that it matters most to stop."""
    seats = [seat for seat in (now.winner, *now.to_play) if seat in now.opponents and now.contract_open(seat)]
    return max(seats, key=lambda seat: (now.plays_for_game(seat), now.needed(seat)), default=None)


def aim_to_set(now: Situation, seat: int) -> str:
    who = f"{SEAT_NAMES[seat]}, who needs" if now.partner is None else "the opponents, who need"
    stakes = f" to reach {now.rules.target_score}" if now.plays_for_game(seat) else ""
    needed, left = now.needed(seat), now.tricks_left
    tricks = "every trick that is left" if needed == left else f"{needed} of the last {left} tricks"
    return f"Try to set {who} {tricks}{stakes}"


def keeps_lower(now: Situation, lower: int) -> str:
    """What the mover gains by playing a higher card than it must."""
    kept = f"keeps the lower {PRINTED_NAMES[lower]}"
    if nils := now.opposing_nils():
        return f"{kept}, to play under {SEAT_NAMES[nils[0]]}'s Nil later"
    if bags_hurt(now) and now.needed(now.seat) <= 0:
        return f"{kept}, which is less likely to win a bag later"
    return f"{kept}, in case you want to lose a trick later"
