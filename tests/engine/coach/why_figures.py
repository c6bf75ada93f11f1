"""Checks the figures in a `why`, by scoring the same playouts again from their bids and tricks alone."""

import re

from tests.engine.table_facts import SEAT_WORDS

_NUMBER = r"([-+]?\d+(?:\.\d+)?)"


class Endings:
    """One move's playouts, as weighted lists of bids and tricks."""

    def __init__(self, facts, outcomes, index):
        self.f, self.weights = facts, outcomes.weights.tolist()
        self.hands = list(zip(outcomes.bids[index].tolist(), outcomes.tricks[index].tolist(), strict=True))
        self.outcomes, self.index = outcomes, index

    def mean(self, value):
        return sum(weight * value(*hand) for weight, hand in zip(self.weights, self.hands, strict=True)) / sum(
            self.weights
        )

    def side_of(self, seat):
        return (seat, (seat + 2) % 4) if self.f.rules.partners else (seat,)

    def surplus(self, seat, bids, tricks):
        team, all_count = self.side_of(seat), self.f.rules.failed_nil_tricks == "contract"
        return sum(tricks[each] for each in team if bids[each] or all_count) - sum(bids[each] for each in team)

    def new_bags(self, seat, bids, tricks):
        from_nils = sum(tricks[each] for each in self.side_of(seat) if not bids[each])
        return max(self.surplus(seat, bids, tricks), 0) + from_nils * (self.f.rules.failed_nil_tricks == "bags")

    def made(self, seat):
        return 100 * self.mean(lambda *hand: self.surplus(seat, *hand) >= 0)

    def nil_made(self, seat):
        return 100 * self.mean(lambda bids, tricks: bids[seat] == tricks[seat] == 0)

    def bags(self, seat):
        return self.mean(lambda *hand: self.new_bags(seat, *hand))

    def penalised(self, seat):
        room = self.f.rules.bag_limit - self.f.state.standing.bags[min(self.side_of(seat))]
        return 100 * self.mean(lambda *hand: self.new_bags(seat, *hand) >= room)

    def tricks(self, *seats):
        return self.mean(lambda _, tricks: sum(tricks[seat] for seat in seats))

    def contract_line(self):
        def line(bids, tricks):
            contract = sum(bids[seat] for seat in self.side_of(self.f.seat))
            if self.surplus(self.f.seat, bids, tricks) >= 0:
                return self.f.contract_value(contract)
            return 0 if self.f.rules.set_score == "zero" else -10 * contract

        return self.mean(line)

    def wins(self):
        chances = self.outcomes.weights @ self.outcomes.winning[self.index] / sum(self.weights)
        return 100 * chances[min(self.side_of(self.f.seat))]

    def margin(self):
        totals = (self.outcomes.weights @ self.outcomes.points[self.index] / sum(self.weights)).tolist()
        own = totals.pop(min(self.side_of(self.f.seat)))
        return own - sum(totals) / len(totals)


def measures(f):
    """For each claim: its figure for one move, and whether more of it is better."""
    rival = f.opponents[0]
    found = {
        "(?:your team makes its|you make your) contract in": (lambda e: e.made(f.seat), True),
        r"your contract is made in \d+% of deals and averages": (Endings.contract_line, True),
        "you set the opponents in": (lambda e: 100 - e.made(rival), True),
        "you make your Nil in": (lambda e: e.nil_made(f.seat), True),
        "your partner makes the Nil in": (lambda e: e.nil_made(f.partner), True),
        "(?:your team pays|you pay) the bag penalty in": (lambda e: e.penalised(f.seat), False),
        "the opponents pay the bag penalty in": (lambda e: e.penalised(rival), True),
        r"(?:your team takes|you take)(?= \S+ bags)": (lambda e: e.bags(f.seat), False),
        r"the opponents take(?= \S+ bags)": (lambda e: e.bags(rival), True),
        r"(?:your team takes|you take)(?= \S+ tricks)": (lambda e: e.tricks(*e.side_of(f.seat)), True),
        "your chance of winning the game is": (Endings.wins, True),
        "your (?:team's )?margin on this hand averages": (Endings.margin, True),
    }
    for seat in f.opponents:
        found[f"{SEAT_WORDS[seat]}'s Nil fails in"] = (lambda e, seat=seat: 100 - e.nil_made(seat), True)
        found[f"you set {SEAT_WORDS[seat]} in"] = (lambda e, seat=seat: 100 - e.made(seat), True)
        found[f"{SEAT_WORDS[seat]} pays the bag penalty in"] = (lambda e, seat=seat: e.penalised(seat), True)
        found[rf"{SEAT_WORDS[seat]} takes(?= \S+ bags)"] = (lambda e, seat=seat: e.bags(seat), True)
    return found


def rounds_to(value, said):
    return abs(value - float(said)) <= 0.5001 * 10 ** -len(said.partition(".")[2])


def check_comparison(f, sentence, better, chosen):
    """A sentence of the form "With this, so much, against so much with that"."""
    ((said, measure, more_is_better),) = [
        (said, *how)
        for claim, how in measures(f).items()
        if (said := re.search(rf"{claim} {_NUMBER}.*, against {_NUMBER}", sentence))
    ]
    assert rounds_to(measure(better), said[1]) and rounds_to(measure(chosen), said[2])
    assert float(said[1]) > float(said[2]) if more_is_better else float(said[1]) < float(said[2])


def check_lone_figures(f, text, better, chosen):
    for pattern, value in (
        (rf"Nil is made in {_NUMBER}%", lambda: better.nil_made(f.seat)),
        (rf"Nil fails in {_NUMBER}% of deals and then", lambda: 100 - chosen.nil_made(f.seat)),
        (rf"your contract is made in {_NUMBER}%", lambda: better.made(f.seat)),
    ):
        assert all(rounds_to(value(), said) for said in re.findall(pattern, text))
    for bid, taken in re.findall(rf"playing for (\d+), you take {_NUMBER} tricks", text):
        (higher,) = [each for each in (better, chosen) if each.hands[0][0][f.seat] == int(bid)]
        assert rounds_to(higher.tricks(f.seat), taken)
    for bid, fault, taken in re.findall(rf"A bid of (\d+) is too (high|low): .*? take {_NUMBER} tricks", text):
        assert int(bid) == chosen.hands[0][0][f.seat]
        assert float(taken) < int(bid) if fault == "high" else float(taken) > int(bid)
    for nil, value in re.findall(r"(Blind Nil|Nil) (?:is made|fails|is sure).*?(?:scores|costs?) (\d+)", text):
        assert int(value) == (f.rules.nil_value if nil == "Nil" else f.rules.blind_nil_value)
