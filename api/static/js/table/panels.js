// What lies over the table when there is something other than a card to attend to.

import { link, shareable } from "../routes.js";
import { button, html } from "../ui/dom.js";
import { handScore } from "../ui/score-sheet.js";
import { linkBox } from "../ui/share.js";
import { SEAT_NAMES, count, outcome, peopleAt, seatsOfKind, teamOf } from "../ui/words.js";

const END_REASONS = {
  target_score: (rules) => `The game was to ${rules.target_score}.`,
  losing_score: () => "A team fell to the losing score.",
  max_hands: (rules) => `The game was limited to ${count(rules.max_hands, "hand")}.`,
};

const THIS_COMPUTER = /^(localhost|127\.0\.0\.1|\[::1\])$/;
const LOCAL_ONLY = "Links to this address work only on this computer. For others, serve with --host and open that address.";

const panel = (title, ...content) =>
  html("section.panel.stack", { "aria-label": title }, html("h2", {}, title), content);

const replayLink = (view) =>
  view.history.length > 0 && html("a.button", { href: link(["replay", view.id]) }, "Replay and review");

export function handSummary({ handNumber, history, seat }, onNext) {
  return panel(`Hand ${handNumber}`, handScore("", history.at(-1), seat), button(".primary", "Next hand", onNext));
}

function invitation(view, seat, code) {
  const label = `Send to ${teamOf(seat) === teamOf(view.seat) ? "your partner" : "an opponent"} (${SEAT_NAMES[seat]})`;
  const box = linkBox(`Invite for ${SEAT_NAMES[seat]}`, shareable(link(["join", view.id, code])));
  return html("div.field", {}, html("span", {}, label), box);
}

function waitingRoom(view, actions) {
  const open = seatsOfKind(view, "open");
  const title = `Waiting for ${count(open.length, "player")}`;
  if (!view.seat) {
    return panel(title, view.public && html("a.button.primary", { href: link(["join", view.id]) }, "Take a seat"));
  }
  const invites = actions.savedInvites();
  return panel(
    title,
    html("p.muted", {}, "Seated: ", html("bdi", {}, peopleAt(view).join(", "))),
    open.filter((seat) => invites[seat]).map((seat) => invitation(view, seat, invites[seat])),
    THIS_COMPUTER.test(location.hostname) && html("small", {}, LOCAL_ONLY),
    html("div.row", {}, button("", "New links", actions.renewInvites), button("", "Start with CPUs", actions.start)),
  );
}

function result(view, actions) {
  const element = panel(
    outcome(view.winner, view.seat),
    html("p.muted", {}, END_REASONS[view.end_reason](view.position.rules)),
    handScore("Last hand", view.history.at(-1), view.seat),
    html("div.row", {}, rematchButton(view, actions), replayLink(view)),
  );
  element.classList.add("result");
  return element;
}

function rematchButton(view, actions) {
  if (view.seat) return button(".primary", view.rematch_id ? "Join the rematch" : "Rematch", actions.rematch);
  return view.rematch_id && html("a.button.primary", { href: link(["game", view.rematch_id]) }, "Watch the rematch");
}

function absence(view, actions) {
  const paused = view.status === "paused";
  return panel(
    paused ? "The game is paused" : "You are away",
    html("p.muted", {}, paused ? "It goes on when a player comes back." : "A CPU is playing your cards."),
    view.seat && button(".primary", "Take my seat back", actions.comeBack),
  );
}

/** The panel that a view calls for, if any. */
export function panelFor(view, actions) {
  if (view.status === "finished") return result(view, actions);
  if (view.status === "abandoned") {
    return panel(
      "This game was abandoned",
      html("p.muted", {}, "Nobody came back to the table in time."),
      html("div.row", {}, html("a.button.primary", { href: "#/" }, "New game"), replayLink(view)),
    );
  }
  if (view.status === "paused" || view.seats[view.seat]?.away) return absence(view, actions);
  return view.status === "waiting" ? waitingRoom(view, actions) : null;
}
