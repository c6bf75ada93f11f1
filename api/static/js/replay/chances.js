// North and South's chance of winning, trick by trick, with the mistakes marked.

import { html, svg } from "../ui/dom.js";
import { capitalised } from "../ui/words.js";
import { done, percent } from "./verdict.js";

const WIDTH = 340;
const HEIGHT = 130;
const MARGIN = { left: 40, right: 12, top: 10, bottom: 10 };

export class ChanceChart {
  #timeline;
  #points;
  #now = svg("line", { class: "now", y1: MARGIN.top, y2: HEIGHT - MARGIN.bottom });
  #caption = html("figcaption");

  /** `chances` is a review's `win_probability`. A click calls `onChoose(hand, step)`. */
  constructor(chances, faults, timeline, onChoose) {
    this.#timeline = timeline;
    this.#points = chances.map(({ hand_number: hand, step, probability }) => ({ hand, step, probability }));
    const gridLine = (chance) => [
      svg("line", { class: chance === 0.5 ? "grid zero" : "grid", x1: MARGIN.left, x2: WIDTH - MARGIN.right, y1: y(chance), y2: y(chance) }),
      svg("text", { x: MARGIN.left - 6, y: y(chance) + 4, "text-anchor": "end" }, percent(chance)),
    ];
    const mark = ({ hand_number: hand, step, grade, action }) =>
      svg(
        "circle",
        { "data-grade": grade, cx: this.#x({ hand, step }), cy: y(this.#chanceAt({ hand, step }) ?? chances[0].probability), r: 5, onclick: () => onChoose(hand, step) },
        svg("title", {}, `Hand ${hand}: ${capitalised(done(action))}`),
      );
    const line = this.#points.map((point) => `${this.#x(point)},${y(point.probability)}`).join(" ");
    this.element = html(
      "figure.chart",
      {},
      svg(
        "svg",
        { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": "The chance of winning after each trick, with the mistakes marked" },
        [0, 0.5, 1].map(gridLine),
        this.#now,
        svg("polyline", { "data-side": "near", points: line }),
        // The worst come first in the list, and are drawn last so that nothing hides them.
        faults.toReversed().map(mark),
      ),
      this.#caption,
    );
  }

  drawPlace(place) {
    for (const end of ["x1", "x2"]) this.#now.setAttribute(end, this.#x(place));
    const chance = this.#chanceAt(place);
    this.#caption.textContent = `North–South's chance of winning${chance === undefined ? "" : `: ${percent(chance)}`}`;
  }

  #x(place) {
    const { last } = this.#timeline;
    const tricks = this.#timeline.tricksBefore({ hand: last, step: this.#timeline.lastStep(last) });
    return MARGIN.left + ((WIDTH - MARGIN.left - MARGIN.right) * this.#timeline.tricksBefore(place)) / tricks;
  }

  /** After the latest finished trick, if there is one. */
  #chanceAt({ hand, step }) {
    return this.#points.findLast((point) => point.hand < hand || (point.hand === hand && point.step <= step))?.probability;
  }
}

const y = (chance) => MARGIN.top + (HEIGHT - MARGIN.top - MARGIN.bottom) * (1 - chance);
