// The chance of winning, trick by trick, with the mistakes marked.

import { fill, html, svg } from "../ui/dom.js";
import { hasPartners, sideColour, sidesAt } from "../ui/sides.js";
import { capitalised } from "../ui/words.js";
import { chartKey } from "./chart.js";
import { EQUAL_PLAYERS, done, percent } from "./verdict.js";

const WIDTH = 340;
const HEIGHT = 130;
const MARGIN = { left: 40, right: 12, top: 10, bottom: 10 };

const y = (chance) => MARGIN.top + (HEIGHT - MARGIN.top - MARGIN.bottom) * (1 - chance);

const gridLine = (chance) => [
  svg("line", {
    class: chance === 0.5 ? "grid zero" : "grid",
    x1: MARGIN.left,
    x2: WIDTH - MARGIN.right,
    y1: y(chance),
    y2: y(chance),
  }),
  svg("text", { x: MARGIN.left - 6, y: y(chance) + 4, "text-anchor": "end" }, percent(chance)),
];

export class ChanceChart {
  #table;
  #timeline;
  #sides;
  #points;
  #now = svg("line", { class: "now", y1: MARGIN.top, y2: HEIGHT - MARGIN.bottom });
  #key = html("figcaption");

  /** `chances` is a review's `win_probability`. A click on a mistake calls `onChoose(hand, step)`. */
  constructor(chances, faults, table, timeline, onChoose) {
    this.#table = table;
    this.#timeline = timeline;
    // With partners one line says it all, since the other would be its mirror image.
    this.#sides = hasPartners(table) ? ["NS"] : sidesAt(table);
    this.#points = chances.map(({ hand_number: hand, step, probability, probabilities }) => ({
      hand,
      step,
      bySide: hasPartners(table) ? { NS: probability } : probabilities,
    }));
    const line = (side) =>
      svg("polyline", {
        ...sideColour(table, side),
        points: this.#points.map((at) => `${this.#x(at)},${y(at.bySide[side])}`).join(" "),
      });
    const mark = ({ hand_number: hand, step, seat, grade, action }) => {
      const { bySide } = this.#latestAt({ hand, step }) ?? this.#points[0];
      const centre = { cx: this.#x({ hand, step }), cy: y(bySide.NS ?? bySide[seat]) };
      const title = svg("title", {}, `Hand ${hand}: ${capitalised(done(action))}`);
      return svg("circle", { "data-grade": grade, ...centre, r: 5, onclick: () => onChoose(hand, step) }, title);
    };
    this.element = html(
      "figure.chart",
      {},
      html("h3", {}, "Chance of winning, seeing all four hands"),
      svg(
        "svg",
        {
          viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
          role: "img",
          "aria-label": "The chance of winning after each trick, with the mistakes marked",
        },
        [0, 0.5, 1].map(gridLine),
        this.#now,
        this.#sides.map(line),
        // The worst come first in the list, and are drawn last so that nothing hides them.
        faults.toReversed().map(mark),
      ),
      this.#key,
      html(
        "small",
        {},
        `This chart sees every card, so it can differ from the values of moves, which see only the mover's. ${EQUAL_PLAYERS}`,
      ),
    );
  }

  drawPlace(place) {
    for (const end of ["x1", "x2"]) this.#now.setAttribute(end, this.#x(place));
    const latest = this.#latestAt(place);
    fill(
      this.#key,
      this.#sides.map((side) => chartKey(this.#table, side, latest && percent(latest.bySide[side]))),
    );
  }

  #x(place) {
    const { last } = this.#timeline;
    const tricks = this.#timeline.tricksBefore({ hand: last, step: this.#timeline.lastStep(last) });
    return MARGIN.left + ((WIDTH - MARGIN.left - MARGIN.right) * this.#timeline.tricksBefore(place)) / tricks;
  }

  /** The point of the latest trick that was finished at that place, if there is one. */
  #latestAt({ hand, step }) {
    return this.#points.findLast((point) => point.hand < hand || (point.hand === hand && point.step <= step));
  }
}
