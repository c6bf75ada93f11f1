// What lies over the table when there is something other than a card to attend to.

import { link } from "../routes.js";
import { button, html } from "../ui/dom.js";
import { whyItEnded } from "../ui/endings.js";
import { handScore, placesList } from "../ui/score-sheet.js";
import { outcome } from "../ui/sides.js";
import { moment } from "../ui/times.js";
import { waitingRoom } from "./waiting-room.js";

const panel = (title, ...content) => html("section.panel.stack", { "aria-label": title }, html("h2", {}, title), content);

const replayLink = (view) =>
  view.history.length > 0 && html("a.button", { href: link(["replay", view.id]) }, "Replay and review");

export function handSummary(scene, onNext) {
  const title = `Hand ${scene.firstHand + scene.history.length - 1}`;
  return panel(title, handScore("", scene.history.at(-1), scene), button(".primary", "Next hand", onNext));
}

/** What lies over a finished game. A small screen has room for the places or the last hand, so the other is folded away. */
export function resultPanel(view, rematchChoices) {
  const lastHand = (title) => view.history.length > 0 && handScore(title, view.history.at(-1), view);
  const folded = () => view.history.length > 0 && html("details", {}, html("summary", {}, "Last hand"), lastHand(""));
  const element = panel(
    outcome(view, view.winner),
    html("p.muted", {}, whyItEnded(view)),
    view.places ? [placesList(view.places, view), folded()] : lastHand("Last hand"),
    html("div.row", {}, rematchChoices, replayLink(view)),
  );
  element.classList.add("result");
  return element;
}

function absence(view, actions) {
  const text = {
    paused: () => `It is kept until ${moment(view.abandons_at)}. If nobody is back by then, it is abandoned.`,
    waiting: () => "The cards have not been dealt yet. If the game starts without you, a CPU plays until you are back.",
    active: () => "A CPU is playing your cards.",
  };
  return panel(
    view.status === "paused" ? "The game is paused" : "You are away",
    html("p.muted", {}, text[view.status]()),
    view.seat && button(".primary", "Take my seat back", actions.comeBack),
  );
}

/** The panel that the view of a game with no result calls for, if any. */
export function panelFor(view, actions) {
  if (view.status === "abandoned") {
    return panel(
      "This game was abandoned",
      html("p.muted", {}, "Its players left, or were away for too long."),
      html("div.row", {}, html("a.button.primary", { href: "#/" }, "New game"), replayLink(view)),
    );
  }
  const away = view.seats[view.seat]?.away && !view.awaited.includes(view.seat);
  if (view.status === "paused" || away) return absence(view, actions);
  return view.status === "waiting" ? panel(...waitingRoom(view, actions)) : null;
}
