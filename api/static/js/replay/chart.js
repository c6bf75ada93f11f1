// Each side's score, hand by hand.

import { html, svg } from "../ui/dom.js";
import { sideColour, sideName, sidesAt } from "../ui/sides.js";
import { points } from "../ui/words.js";

const WIDTH = 340;
const HEIGHT = 170;
const MARGIN = { left: 40, right: 12, top: 10, bottom: 22 };
const GRID_STEPS = [10, 25, 50, 100, 250, 500, 1000, 2500, 5000, 10_000, 25_000, 100_000];
const MOST_GRID_LINES = 5;
const MOST_HAND_LABELS = 12;

/** One entry of a chart's key: a sample of the side's line, its name and a value. */
export const chartKey = (table, side, value) =>
  html("span.key", sideColour(table, side), html("bdi.one-line", {}, sideName(table, side)), html("b", {}, value));

/** `current` is the number of the hand on show, and a click on a hand calls `onChoose(number)`. */
export function scoreChart(replay, current, onChoose) {
  const { hands, start } = replay;
  const skipped = (start?.hand_number ?? 1) - 1;
  const sides = sidesAt(replay);
  const series = sides.map((side) => [start?.scores[side] ?? 0, ...hands.map((hand) => hand.result[side].score)]);
  const [least, most] = [Math.min(...series.flat(), 0), Math.max(...series.flat(), 1)];
  const step = GRID_STEPS.find((size) => (most - least) / size < MOST_GRID_LINES);
  const [low, high] = [Math.floor(least / step) * step, Math.ceil(most / step) * step];
  const plotHeight = HEIGHT - MARGIN.top - MARGIN.bottom;
  const x = (hand) => MARGIN.left + ((WIDTH - MARGIN.left - MARGIN.right) * hand) / hands.length;
  const y = (score) => MARGIN.top + (plotHeight * (high - score)) / (high - low);

  const gridLine = (score) => [
    svg("line", { class: score ? "grid" : "grid zero", x1: x(0), x2: x(hands.length), y1: y(score), y2: y(score) }),
    svg("text", { x: x(0) - 6, y: y(score) + 4, "text-anchor": "end" }, points(score)),
  ];
  const column = (number) => [
    svg("rect", {
      class: number + skipped === current ? "current" : null,
      x: x(number - 1),
      y: MARGIN.top,
      width: x(1) - x(0),
      height: plotHeight,
      onclick: () => onChoose(number + skipped),
    }),
    number % Math.ceil(hands.length / MOST_HAND_LABELS) === 0 &&
      svg("text", { x: x(number - 0.5), y: HEIGHT - 6, "text-anchor": "middle" }, number + skipped),
  ];
  const line = (scores, index) =>
    svg("polyline", {
      ...sideColour(replay, sides[index]),
      points: scores.map((score, hand) => `${x(hand)},${y(score)}`).join(" "),
    });

  return html(
    "figure.chart",
    {},
    svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": "The score after each hand" },
      Array.from({ length: (high - low) / step + 1 }, (_, index) => gridLine(low + index * step)),
      hands.map((_, index) => column(index + 1)),
      series.map(line),
    ),
    html(
      "figcaption",
      {},
      sides.map((side, index) => chartKey(replay, side, points(series[index].at(-1)))),
    ),
  );
}
