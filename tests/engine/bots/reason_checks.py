"""What each reason claims, checked against the true deal by means that the reasons themselves do not use."""

import re

from tests.engine.table_facts import SEAT_WORDS, SUIT_WORDS, TableFacts, cards_named

CARD = r"(?:[2-9TJQKA][CDHS]|[BL]J)"
CARDS = rf"{CARD}(?:(?:, | and | or ){CARD})*"


class Facts(TableFacts):
    """One move, and the sentence given for it."""

    def __init__(self, state, action, text):
        super().__init__(state)
        self.text, self.named = text, cards_named(text)
        self.partner_bid = -1 if self.partner is None else state.bids[self.partner]
        self.spades = self.of_suit(self.hand, "S")
        if state.bidding:
            self.bid = self.move(action)
            return
        self.card = card = self.move(action)
        self.suit = self.suit_of(card)
        self.follows = self.leads or self.suit == self.led
        self.takers = [each for each in self.legal if self.goes_on_top(each)]
        self.takes = card in self.takers
        self.lowest, self.highest = not self.lower(card, self.hand), not self.higher(card, self.hand)
        self.above, self.below = self.higher(card, self.out), self.lower(card, self.out)
        self.spades_out = bool(self.of_suit(self.out, "S"))

    def says(self, *parts):
        return all(str(part) in self.text for part in parts)

    def names_a_sure_trick(self):
        trumps = cards_named(re.search(rf": ((?:one of )?{CARDS}) (is the top spade|must take a trick)", self.text)[1])
        return set(trumps) <= set(self.spades) and self.must_take_a_trick(trumps, self.out)

    def tricks_of(self, seat):
        return sum(self.state.tricks_won[each] for each in self.side_of(seat))

    def opponent_named(self, words):
        return SEAT_WORDS.index(words) if words in SEAT_WORDS else self.opponents[0]

    def sure_tricks(self, hand):
        """How many spades are left once each higher spade that is out has beaten one."""
        spades, out = self.of_suit(hand, "S"), self.of_suit(self.out, "S")
        for card in list(spades):
            if beaters := self.higher(card, out):
                out.remove(beaters[-1])
                spades.remove(card)
        return len(spades)

    def counts(self, seat):
        return self.state.bids[seat] != 0 or self.rules.failed_nil_tricks == "contract"

    def later_seats_hold(self, cards):
        return any(card in self.hands[seat] for seat in self.later for card in cards)


def covers(f):
    if f.winner == f.partner:
        return f.takes and f.says("beats their", f.best)
    return f.takes and len(f.trick) < 2 and (f.below or not f.follows)


def opponents_reach_target(f):
    rival = f.opponent_named(f.text.split()[0])
    nils = [seat for seat in f.side_of(rival) if f.state.bids[seat] == 0]
    points = f.contract_value(sum(max(f.state.bids[seat], 0) for seat in f.side_of(rival)))
    points += sum(f.rules.blind_nil_value if seat in f.state.blind else f.rules.nil_value for seat in nils)
    return f.score_of(rival) + points >= f.rules.target_score and f.says(f.rules.target_score)


def blind_nil(f):
    behind = f.their_score - f.score
    passes = f.rules.blind_nil_pass if f.partner_bid and f.rules.partners else 0
    said = (f.says(f"from {behind} behind"), f.says(f"pass {passes} card"))
    return f.bid == "blind" and f.says(f"scores {f.rules.blind_nil_value} ") and said == (behind > 0, passes > 0)


def suicide(f):
    if f.partner_bid == -1:
        return f.bid >= 4 and f.says(f"take {f.bid} alone")
    return f.legal == [0] and f.says(f"bid {f.partner_bid},") if f.partner_bid else f.bid == min(f.legal)


def keeps_winner(f):
    kept = f.named[-1]
    as_low_as_any = not any(between(f, each, f.card) for each in f.lower(f.card, f.hand))
    return not f.takers and f.above and kept in f.higher(f.card, f.hand) and not f.higher(kept, f.out) and as_low_as_any


def trumps_high(f):
    cheapest = min(f.takers, key=f.rank)
    safety = (
        f"{f.card} is harder to beat than {cheapest}" if f.above else f"Nothing can beat {f.card}, while {cheapest}"
    )
    shut_out = between(f, cheapest, f.card)
    named = f.says(*shut_out) if len(shut_out) <= 3 else f.says(f" {len(shut_out)} ")
    return not f.follows and not f.last and shut_out and f.says(safety) and named


def saves_trumps(f):
    overtrumped = not f.says("trump higher") or (not f.last and not f.has(f.opponents[0], f.led))
    return f.takers and not f.takes and f.named[0] == min(f.takers, key=f.rank) and f.led != "S" and overtrumped


def shortens(f):
    return f.says(f"leaves you {len(f.of_suit(f.hand, f.suit)) - 1} {SUIT_WORDS[f.suit][:-1]}")


def under_nil(f):
    (bidder,) = [seat for seat in f.opponents if f.says(SEAT_WORDS[seat])]
    if f.says("on top"):
        return f.nil(bidder) and f.winner == bidder and not f.takes
    return f.nil(bidder) and bidder in f.later and f.named[-1] == f.best_of([*f.trick, f.card])


def between(f, one, other):
    """The cards that are out between two of a suit."""
    return set(f.higher(one, f.out)) ^ set(f.higher(other, f.out))


CHECKS = {
    "bid_blind_nil": blind_nil,
    "look": lambda f: f.bid == "look" and f.says(f"stake {f.rules.blind_nil_value} "),
    "bid_mirror": lambda f: f.rules.bidding == "mirror" and f.legal == [len(f.spades)],
    "bid_whiz": lambda f: f.rules.bidding == "whiz" and f.bid == len(f.spades),
    "bid_suicide": lambda f: f.rules.bidding == "suicide" and suicide(f),
    "bid_nil": lambda f: f.bid == 0 and f.says(f"scores {f.rules.nil_value},"),
    "team_minimum": lambda f: f.bid == min(f.legal) and f.team_bid(f.bid) == f.rules.min_team_bid,
    "team_maximum": lambda f: f.bid == max(f.legal) and f.says(f"at most {f.rules.max_team_bid},"),
    "bid_for_200": lambda f: f.rules.ten_for_200 and f.team_bid(f.bid) >= 10 and f.says("scores 200 "),
    "bid_with_nil": lambda f: f.nil(f.partner) and f.says(f"take {f.bid} trick"),
    "bid_for_game": lambda f: f.score + f.contract_value(f.team_bid(f.bid)) >= f.rules.target_score,
    "bid_to_survive": opponents_reach_target,
    "bid_tricks": lambda f: f.bid > 0 and re.match(rf"Bid the {f.bid} trick|[^.]* with a bid of {f.bid}\.", f.text),
    "pass_winner": lambda f: f.nil(f.seat) and f.suit == "S" and f.names_a_sure_trick(),
    "pass_for_void": lambda f: f.nil(f.seat) and f.lowest and f.highest,
    "pass_high": lambda f: f.nil(f.seat) and f.highest,
    "pass_to_shorten": lambda f: f.nil(f.seat) and shortens(f),
    "return_for_void": lambda f: f.nil(f.partner) and f.lowest and f.highest and f.suit != "S" and f.spades,
    "return_low": lambda f: f.nil(f.partner) and f.lowest,
    "return_to_shorten": lambda f: f.nil(f.partner) and shortens(f),
    "take_game": lambda f: f.holds_to_the_end(f.card) and f.short_of(f.seat) == 1,
    "only_card": lambda f: f.legal == [f.card],
    "nil_doomed": lambda f: (f.bid == 0 if f.state.bidding else f.nil(f.seat)) and f.names_a_sure_trick(),
    "shed_for_nil": lambda f: f.nil(f.seat) and not f.takes and not f.follows and f.highest,
    "duck_for_nil": lambda f: f.nil(f.seat) and not f.takes and (f.says(f.best) or not f.follows),
    "low_for_nil": lambda f: f.nil(f.seat) and f.lowest and f.above and not f.last and f.takers == f.legal,
    "nil_at_risk": lambda f: f.nil(f.seat) and f.takes and not f.last and f.says("may beat it") == bool(f.above),
    "nil_lost": lambda f: f.nil(f.seat) and all(map(f.holds_to_the_end, f.legal if f.says("Every") else [f.card])),
    "cover_nil": lambda f: f.nil(f.partner) and covers(f),
    "save_cover": lambda f: f.nil(f.partner) and len(f.trick) >= 2 and f.winner != f.partner and not f.highest,
    "lead_nil_void": lambda f: f.nil(f.partner) and f.leads and not f.has(f.partner, f.suit),
    "under_nil": under_nil,
    "lead_at_nil": lambda f: (
        f.leads and len(f.above) > len(f.below) and any(f.nil(s) and f.says(SEAT_WORDS[s]) for s in f.opponents)
    ),
    "every_card_wins": lambda f: all(map(f.holds_to_the_end, f.legal)) and f.card == max(f.legal, key=f.rank),
    "play_for_boston": lambda f: f.rules.boston_wins and f.takes and not any(map(f.tricks_of, f.opponents)),
    "stop_boston": lambda f: (
        f.rules.boston_wins and f.takes and f.tricks_of(f.opponent_named(f.text.split()[1])) == 13 - len(f.hand)
    ),
    "set_opponents": lambda f: f.takes and f.says("Try to set"),
    "duck_bags": lambda f: f.says("bag") and (f.above if f.takes else f.takers and f.winner in f.opponents),
    "shed_high": lambda f: f.says("bag") and (f.takes or f.highest),
    "overtake_partner": lambda f: f.winner == f.partner and f.takes and f.says(f.best),
    "draw_trumps": lambda f: f.leads and f.suit == "S" and not f.above and f.spades_out,
    "cash_winner": lambda f: f.leads and not f.above,
    "lead_for_trump": lambda f: f.leads and f.suit != "S" and not f.has(f.partner, f.suit) and f.spades_out,
    "lead_short": lambda f: (
        f.leads and len(f.of_suit(f.hand, f.suit)) == 1 + f.says("only one") and f.suit != "S" and f.spades
    ),
    "force_out": lambda f: f.takes and f.above and not f.last,
    "lead_low": lambda f: f.leads and f.above,
    "keep_winner": keeps_winner,
    "partner_winning": lambda f: f.winner == f.partner and not f.takes and f.says(f.best),
    "discard": lambda f: not f.has(f.seat, f.led) and not f.takers and f.says("no spade above") == bool(f.spades),
    "save_trumps": saves_trumps,
    "cannot_win": lambda f: f.follows and not f.takers and (f.says(f.best) or f.says("has trumped")),
    "hold_back": lambda f: f.follows and f.takers and not f.takes,
    "trump": lambda f: (
        not f.follows
        and f.takes
        and (f.says("your lowest") or f.says("your only")) == (f.card == min(f.takers, key=f.rank))
    ),
    "trump_high": trumps_high,
    "win_cheaply": lambda f: f.last and f.card == min(f.takers, key=f.rank),
    "take_trick": lambda f: f.last and f.takes and not f.lowest,
    "play_winner": lambda f: f.follows and f.takes and not f.later_seats_hold(f.above),
    "play_low": lambda f: f.follows and f.takes and f.above and not f.last,
}


def can_be_set(f, who, needed, left):
    short = f.short_of(f.opponent_named(who))
    return short == int(needed or len(f.hand)) and 0 < short <= len(f.hand) == int(left or short)


def counts_its_sources(f, tricks, sources):
    numbers = re.findall(r"(\d+) for", sources)
    short_suits = [suit for suit, word in SUIT_WORDS.items() if word in sources.partition("trumping")[2]]
    return (
        int(tricks) == len(cards_named(sources)) + sum(map(int, numbers)) >= f.sure_tricks(f.hand)
        and set(cards_named(sources)) <= set(f.hand)
        and all(len(f.of_suit(f.hand, suit)) <= 1 for suit in short_suits)
    )


def suit_called(word):
    return word[0].upper()


# Clauses that many reasons share. Each check is given the facts, and then the groups of the pattern.
CLAUSES = {
    r"(?:You need|Your team needs) (\d+)( more)? trick": lambda f, needed, more: (
        int(needed) == f.short_of(f.seat) <= len(f.hand)
        and bool(more) == bool(f.tricks_of(f.seat))
        and f.counts(f.seat)
    ),
    r"This hand has no bids": lambda f: f.unbid,
    r"Your contract is made": lambda f: f.bags_hurt() and f.state.bids[f.seat],
    r"Your Nil has failed": lambda f: f.state.bids[f.seat] == 0 and not f.nil(f.seat),
    r"Your spades are sure to make": lambda f: 0 < f.short_of(f.seat) <= f.sure_tricks(f.without(f.card)),
    r"Another trick costs you nothing": lambda f: not f.bags_hurt() or not f.counts(f.seat),
    r"Try to set (?:the )?(\w+), who needs? (?:every trick|(\d+) of the last (\d+))": can_be_set,
    r"so take this one|cannot be trumped|Nobody who plays after you can": lambda f: f.holds_to_the_end(f.card),
    r"Every card that you may play (?:wins|takes)": lambda f: all(map(f.holds_to_the_end, f.legal)),
    r"(?<!to )lose this one\.|Let this trick go|Lose this trick|cannot win\.": lambda f: not f.takes,
    rf"({CARDS}) (?:is|are) still out": lambda f, cards: set(cards_named(cards)) <= set(f.out),
    r"(\d+) higher \w+ are still out": lambda f, number: (
        int(number) == len(f.higher(f.named[-1] if f.says("Even") else f.card, f.out))
    ),
    rf"keeps the lower ({CARD})": lambda f, kept: kept in f.lower(f.card, f.hand) and between(f, kept, f.card),
    rf"(?:[Ss]ave|keep|keeps your higher) ({CARD})": lambda f, kept: kept in f.without(f.card),
    r"spend one of the (\d+) higher": lambda f, number: int(number) == len(f.above),
    r"all beat the same cards": lambda f: not any(between(f, each, f.card) for each in f.of_suit(f.hand, f.suit)),
    r"is your lowest (?:spade|heart|diamond|club)\.": lambda f: f.lowest,
    r"is the highest \w+ left": lambda f: f.highest and not f.above,
    r"[Yy]ou have no (spades|hearts|diamonds|clubs)": lambda f, suit: not f.has(f.seat, suit_called(suit)),
    r"(North|East|South|West) has no (\w+)": lambda f, who, suit: not f.has(SEAT_WORDS.index(who), suit_called(suit)),
    rf"your ({CARD}) beats the same cards": lambda f, kept: kept in f.without(f.card) and not between(f, kept, f.card),
    r"could win only if you led it": lambda f: not f.of_suit(f.out, f.suit) and f.suit != "S",
    rf"partner, whose ({CARD}) wins it": lambda f, card: f.holds_to_the_end(card),
    r"your (only|lowest) card that wins it": lambda f, which: (which == "only") == (f.takers == [f.card]),
    rf"fewer to trump your ({CARD})": lambda f, card: card in f.hand and not f.higher(card, f.out) and f.spades_out,
    r"Your contract is out of reach": lambda f: f.short_of(f.seat) > len(f.hand),
    r"You cannot win this trick": lambda f: not f.takers,
    r"is also a bag": lambda f: f.rules.failed_nil_tricks == "bags" and f.takers and not f.takes,
    r"less likely to win a bag later": lambda f: f.bags_hurt(),
    r"(\w+) has trumped it": lambda f, who: who == SEAT_WORDS[f.winner] and f.suit_of(f.best) == "S" != f.led,
    r"do not count after a failed Nil": lambda f: not f.counts(f.partner) and not f.nil(f.partner),
    r"only spades left": lambda f: len(f.spades) == len(f.hand),
    r"You can count (\d+) likely tricks?: (.*?)\.": counts_its_sources,
    r"count (\d+) .* leaves (\d+) to spare": lambda f, tricks, spare: f.bid == int(tricks) - int(spare),
    r"count (\d+) .* relies on (\d+) more": lambda f, tricks, more: f.bid == int(tricks) + int(more),
    r"Bid the (\d+) tricks? that you expect to take. (.*)": lambda f, bid, rest: f"can count {bid} likely" in rest,
    r"Play safe with a bid of": lambda f: f.says("to spare") or f.bid == 1,
    r"Try for more points": lambda f: f.says("relies on"),
    rf"Nil would risk taking a trick with ({CARD})": lambda f, card: (
        card in f.hand and f.rank(card) >= 8 and 0 in f.legal
    ),
    r"have bid only (\d+)": lambda f, total: int(total) == sum(max(bid, 0) for bid in f.state.bids),
    rf"Your highest spade is ({CARD})": lambda f, card: card == f.spades[0],
    rf"watch ({CARD}): you have (\w+) lower": lambda f, card, number: number == str(len(f.lower(card, f.hand)) or "no"),
    r"Nil would fail": lambda f: f.names_a_sure_trick() and 0 in f.legal,
}
