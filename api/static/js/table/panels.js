// What lies over the table when there is something other than a card to attend to.

import { link } from "../routes.js";
import { button, html } from "../ui/dom.js";
import { handScore } from "../ui/score-sheet.js";
import { moment } from "../ui/times.js";
import { isAlone, outcome, whyItEnded } from "../ui/words.js";
import { waitingRoom } from "./waiting-room.js";

const panel = (title, ...content) => html("section.panel.stack", { "aria-label": title }, html("h2", {}, title), content);

const replayLink = (view) =>
  view.history.length > 0 && html("a.button", { href: link(["replay", view.id]) }, "Replay and review");

export function handSummary({ firstHand, history, seat }, onNext) {
  const title = `Hand ${firstHand + history.length - 1}`;
  return panel(title, handScore("", history.at(-1), seat), button(".primary", "Next hand", onNext));
}

function result(view, actions) {
  const element = panel(
    outcome(view.winner, view.seat),
    html("p.muted", {}, whyItEnded(view.end_reason, view.position.rules)),
    view.history.length > 0 && handScore("Last hand", view.history.at(-1), view.seat),
    html("div.row", {}, rematchButtons(view, actions), replayLink(view)),
  );
  element.classList.add("result");
  return element;
}

function rematchButtons(view, actions) {
  if (!view.seat)
    return view.rematch_id && html("a.button.primary", { href: link(["game", view.rematch_id]) }, "Watch the rematch");
  if (!view.rematch_id) return button(".primary", "Rematch", actions.rematch);
  return [
    button(".primary", "Join the rematch", actions.rematch),
    view.host && !isAlone(view) && button("", "No thanks", actions.declineRematch),
  ];
}

function absence(view, actions) {
  const paused = view.status === "paused";
  const text = paused
    ? `It is kept until ${moment(view.abandons_at)}. If nobody is back by then, it is abandoned.`
    : "A CPU is playing your cards.";
  return panel(
    paused ? "The game is paused" : "You are away",
    html("p.muted", {}, text),
    view.seat && button(".primary", "Take my seat back", actions.comeBack),
  );
}

/** The panel that a view calls for, if any. */
export function panelFor(view, actions) {
  if (view.status === "finished") return result(view, actions);
  if (view.status === "abandoned") {
    return panel(
      "This game was abandoned",
      html("p.muted", {}, "Its players left, or did not come back in time."),
      html("div.row", {}, html("a.button.primary", { href: "#/" }, "New game"), replayLink(view)),
    );
  }
  const away = view.seats[view.seat]?.away && !view.awaited.includes(view.seat);
  if (view.status === "paused" || away) return absence(view, actions);
  return view.status === "waiting" ? panel(...waitingRoom(view, actions)) : null;
}
