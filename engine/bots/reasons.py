"""Why a move makes sense, for any legal move by any player.

A reason states facts of the position that the mover can see. It does not claim that the move is the best one.
"""

from engine.bots.decision import Reason
from engine.bots.situation import ACE, KING, Situation, ranks_by_suit
from engine.cards import ALL_SPADES, PRINTED_NAMES, SEAT_NAMES, SPADES, SUIT_NAMES, members, suit_mask
from engine.legality import NIL, NO_BID
from engine.state import Action, Bid, move_number
from engine.view import SeatView


def explain(view: SeatView, action: Action) -> Reason:
    if isinstance(action, Bid):
        return _bid(view, action.bid)
    card = move_number(action)
    if view.legal == 1 << card:
        return Reason("only_card", f"{PRINTED_NAMES[card]} is your only legal card.")
    now = Situation(view)
    reason = _own_nil(now, view.legal, card) or _partners_nil(now, card) or _opposing_nil(now, card)
    return (
        reason
        or _contract_made(now, view.legal, card)
        or (_follow(now, view.legal, card) if now.position else _lead(now, card))
    )


def _count(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'' if number == 1 else 's'}"


def _bid(view: SeatView, bid: int) -> Reason:
    table, team = view.table, view.seat % 2
    rules, scores, partner_bid = table.standing.rules, table.standing.scores, table.bids[view.seat ^ 2]
    suits = ranks_by_suit(view.hand)
    aces = sum(ACE in ranks for ranks in suits)
    kings = sum(KING in ranks and len(ranks) > 1 for ranks in suits)
    held = f"You hold {_count(aces, 'ace')}, {_count(kings, 'guarded king')} and {_count(len(suits[SPADES]), 'spade')}."
    legal = members(view.legal)

    if bid == NIL:
        return Reason(
            "bid_nil", f"{held} Nil scores {rules.nil_value} if you take no trick, and costs as much if you do."
        )
    if bid == legal[0] > 1:
        return Reason(
            "team_minimum", f"{held} Your team must bid at least {rules.min_team_bid}, so {bid} is your lowest bid."
        )
    if bid == legal[-1] < 13:
        return Reason(
            "team_maximum", f"{held} Your team may bid at most {rules.max_team_bid}, so {bid} is your highest bid."
        )
    if partner_bid == NIL:
        return Reason(
            "bid_with_nil",
            f"{held} Your partner bid Nil, so plan to take {_count(bid, 'trick')} alone while you cover.",
        )
    contract = bid + max(partner_bid, 0)
    if scores[team] + 10 * contract >= rules.target_score > scores[team]:
        return Reason(
            "bid_for_game", f"{held} Making a contract of {contract} scores enough to reach {rules.target_score}."
        )
    theirs = [other for other in table.bids[1 - team :: 2] if other != NO_BID]
    their_points = sum(10 * other or rules.nil_value for other in theirs)
    if scores[1 - team] + their_points >= rules.target_score > scores[1 - team]:
        return Reason(
            "bid_to_survive",
            f"{held} The opponents have bid enough to reach {rules.target_score}: set them, or outscore them.",
        )
    return Reason("bid_tricks", f"{held} High cards, long spades and short suits take tricks, and you promise {bid}.")


def _is_lowest(now: Situation, card: int) -> bool:
    return not now.holding(card // 13) & (1 << card) - 1


def _is_highest(now: Situation, card: int) -> bool:
    return not now.holding(card // 13) >> card + 1


def _unseen_below(now: Situation, card: int) -> int:
    return (now.unseen & suit_mask(card // 13) & (1 << card) - 1).bit_count()


def _own_nil(now: Situation, legal: int, card: int) -> Reason | None:
    if now.seat not in now.intact_nils:
        return None
    name, suit = PRINTED_NAMES[card], SUIT_NAMES[card // 13]
    if not now.takes(card):
        if card // 13 != now.led // 13 and _is_highest(now, card):
            return Reason(
                "shed_for_nil", f"{name} cannot win this trick, so your Nil is rid of its highest card in {suit}."
            )
        return Reason(
            "duck_for_nil", f"{name} loses to {PRINTED_NAMES[now.winning]}, which keeps your Nil safe on this trick."
        )
    if not now.to_play:
        cause = f"{name} takes" if legal & ~now.takers else "Every card that you may play takes"
        return Reason("nil_lost", f"{cause} this trick, and that ends your Nil.")
    if _is_lowest(now, card) and not now.is_top(card):
        return Reason("low_for_nil", f"{name} is your lowest card in {suit}, your Nil's best hope in that suit.")
    return Reason("nil_at_risk", f"{name} is the best card so far, so your Nil needs a later seat to beat it.")


def _partners_nil(now: Situation, card: int) -> Reason | None:
    if now.partner not in now.intact_nils:
        return None
    name, suit = PRINTED_NAMES[card], card // 13
    if now.winner == now.partner:
        if now.takes(card):
            return Reason(
                "cover_nil", f"{name} overtakes your partner's {PRINTED_NAMES[now.winning]} to protect the Nil."
            )
    elif now.partner not in now.to_play:
        if not now.takes(card) and _is_lowest(now, card) and not _is_highest(now, card):
            return Reason("save_cover", f"Your partner's Nil is safe on this trick, and {name} saves a higher card.")
    elif not now.position and now.is_void(now.partner, suit):
        if now.unseen & ~now.table.voids[now.partner] & ~ALL_SPADES:
            return Reason(
                "lead_nil_void", f"Your partner has no {SUIT_NAMES[suit]}, so the Nil may discard a high card."
            )
    elif now.takes(card):
        high = (_is_highest(now, card) or now.is_top(card)) and _unseen_below(now, card)
        if high or suit != now.suit_led(card):
            return Reason("cover_nil", f"{name} gives your partner, who bid Nil and plays later, a card to stay under.")
    return None


def _opposing_nil(now: Situation, card: int) -> Reason | None:
    name, suit = PRINTED_NAMES[card], card // 13
    low = _is_lowest(now, card) and 2 * _unseen_below(now, card) < (now.unseen & suit_mask(suit)).bit_count()
    for seat in now.opposing_nils():
        who = SEAT_NAMES[seat]
        if seat == now.winner and not now.takes(card):
            return Reason(
                "under_nil", f"{name} leaves {who}'s {PRINTED_NAMES[now.winning]} on top, to attack that Nil."
            )
        if not now.position and low and not now.is_void(seat, suit):
            return Reason("lead_at_nil", f"{name} is low, and the lower the lead, the harder for {who}'s Nil to duck.")
    return None


def _contract_made(now: Situation, legal: int, card: int) -> Reason | None:
    if now.needed(now.seat) > 0 or now.table.bids[now.seat] == NIL:
        return None
    name, takes = PRINTED_NAMES[card], now.takes(card)
    strong = now.is_top(card) or not now.to_play or card // 13 != now.suit_led(card)
    if takes and strong and now.winner != now.partner and now.contract_open(now.left):
        needed = _count(now.needed(now.left), "more trick")
        return Reason(
            "set_opponents", f"Your contract is safe. The opponents need {needed}, and {name} plays to set them."
        )
    if now.table.standing.rules.bag_limit is None or not now.position:
        return None
    if not takes and now.winner != now.partner and legal & now.takers:
        return Reason("duck_bags", f"Your contract is safe and another trick would be a bag, so {name} declines it.")
    if _is_highest(now, card) and not _is_lowest(now, card) and (not takes or not legal & ~now.takers):
        return Reason("shed_high", f"Your contract is safe, so play {name} now, before it can win a bag later.")
    return None


def _lead(now: Situation, card: int) -> Reason:
    name, suit = PRINTED_NAMES[card], card // 13
    suits, spades_out = SUIT_NAMES[suit], now.unseen & ALL_SPADES
    if now.is_top(card):
        if suit == SPADES and spades_out:
            return Reason("draw_trumps", f"No other seat can beat {name}, and leading it draws their trumps.")
        risk = "unless it is trumped" if spades_out else "for certain"
        return Reason("cash_winner", f"No other seat has higher {suits}, so {name} wins {risk}.")
    if suit != SPADES:
        if now.is_void(now.partner, suit) and not now.is_void(now.partner, SPADES) and now.table.bids[now.partner]:
            return Reason("lead_for_trump", f"Your partner has no {suits} and may be able to trump {name}.")
        if now.holding(suit) == 1 << card and now.holding(SPADES) and now.table.bids[now.seat]:
            return Reason("lead_short", f"{name} is your last card in {suits}, so you can trump that suit afterwards.")
    if _is_highest(now, card):
        return Reason("force_out", f"{name} is your best card in {suits}: it wins, or draws out a stronger card.")
    return Reason("lead_low", f"{name} offers the lead to another seat and keeps your higher {suits} for later.")


def _follow(now: Situation, legal: int, card: int) -> Reason:
    name, best, suit = PRINTED_NAMES[card], PRINTED_NAMES[now.winning], card // 13
    if not now.takes(card):
        if now.winner == now.partner and now.partner not in now.intact_nils:
            return Reason(
                "partner_winning", f"Your partner's {best} is the best card so far, and {name} leaves it on top."
            )
        if suit != now.led // 13:
            return Reason(
                "discard", f"You have no {SUIT_NAMES[now.led // 13]}, so you give up this trick and throw {name}."
            )
        if not legal & now.takers:
            return Reason("cannot_win", f"None of your legal cards beats {best}, so you follow suit with {name}.")
        return Reason("hold_back", f"{name} stays under {best} and keeps your higher card for a later trick.")
    if suit != now.led // 13:
        return Reason("trump", f"You have no {SUIT_NAMES[now.led // 13]}, and {name} trumps over {best}.")
    cheapest = not legal & now.takers & (1 << card) - 1
    if not now.to_play:
        if cheapest:
            return Reason("win_cheaply", f"You play last, and {name} is your lowest card that takes the trick.")
        return Reason(
            "take_trick", f"You play last, so {name} takes the trick and the lead, and you keep a lower card."
        )
    if now.is_top(card):
        return Reason("play_winner", f"{name} beats {best}, and no other seat has higher {SUIT_NAMES[suit]}.")
    if _is_lowest(now, card):
        return Reason(
            "play_low", f"{name} is your lowest card in {SUIT_NAMES[suit]}, which keeps the higher ones for later."
        )
    return Reason("force_out", f"{name} beats {best}: it wins, or draws out a stronger card.")
