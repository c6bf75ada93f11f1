// A place in a replay is `{hand, step}`: a hand's number, and how many of its actions have been made.

const TRICK = 4;
const CARDS = 52;

const clamp = (number, low, high) => Math.min(Math.max(Math.trunc(number) || 0, low), high);

export class Timeline {
  #hands;

  constructor({ hands, start }) {
    this.#hands = hands;
    // A game from a position may begin at any hand.
    this.first = start?.hand_number ?? 1;
    this.last = this.first + hands.length - 1;
  }

  hand = (number) => this.#hands[number - this.first];

  /** The step at which the first card is led. */
  firstLead(number) {
    const { looked = [], bids, passes = [] } = this.hand(number);
    return looked.length + Object.keys(bids).length + passes.length;
  }

  lastStep = (number) => this.firstLead(number) + CARDS;

  isEnd = ({ hand, step }) => hand === this.last && step === this.lastStep(hand);

  /** How many tricks of the game lie before a place, with a fraction for a trick in progress. */
  tricksBefore = ({ hand, step }) => ((hand - this.first) * CARDS + Math.max(step - this.firstLead(hand), 0)) / TRICK;

  nearest(hand, step) {
    const number = clamp(hand, this.first, this.last);
    return { hand: number, step: clamp(step, 0, this.lastStep(number)) };
  }

  /** One `unit` ("card", "trick" or "hand") forwards (1) or backwards (-1). Bids and passes together count as one trick. */
  moved({ hand, step }, unit, direction) {
    const lead = this.firstLead(hand);
    const isStop = { card: () => true, trick: (at) => !at || (at >= lead && (at - lead) % TRICK === 0), hand: (at) => !at }[unit];
    for (let at = step + direction; at >= 0 && at <= this.lastStep(hand); at += direction) {
      if (isStop(at)) return { hand, step: at };
    }
    if (direction > 0) return hand < this.last ? { hand: hand + 1, step: 0 } : { hand, step: this.lastStep(hand) };
    if (hand === this.first) return { hand, step: 0 };
    return { hand: hand - 1, step: unit === "hand" ? 0 : this.lastStep(hand - 1) };
  }
}
