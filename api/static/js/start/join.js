// Where an invite link leads. Opening it takes no seat, so a chat app's link preview cannot use the invite up.

import { gameApi, randomText, viewAsAllowed } from "../api/games.js";
import { persist } from "../api/http.js";
import { link, shareable } from "../routes.js";
import { saveSeat, savedSeat } from "../saved-games.js";
import { recall, remember } from "../storage.js";
import { button, fill, form, html } from "../ui/dom.js";
import { gameLength } from "../ui/endings.js";
import { catalog, ruleList, rulesName } from "../ui/house-rules.js";
import { showHowToPlay } from "../ui/how-to-play.js";
import { notifyOfRetry } from "../ui/notices.js";
import { linkBox } from "../ui/share.js";
import { partnerAt } from "../ui/sides.js";
import { duration } from "../ui/times.js";
import { HOW_TO_CARRY_A_SEAT, LEVELS, SEAT_NAMES, clockwiseFrom, listed, playerName, seatsForAnyone } from "../ui/words.js";
import { hero } from "./hero.js";
import { chosenName, nameField } from "./name.js";

const IF_THE_SEAT_IS_YOURS = `If you still have that seat in another browser: ${HOW_TO_CARRY_A_SEAT}`;

/** A heading and an explanation, for an answer of `invites/check` that offers no seat. */
function whyNoSeat({ state, seat, game }) {
  const kind = game?.seats[seat]?.kind;
  if (state === "used" && kind !== "human") {
    const now = kind === "open" ? "The seat is open again, so ask the host for a new link." : "A CPU has the seat now.";
    return ["This invite has been used", `A link works only once. ${now}`];
  }
  return {
    used: ["This invite has been used", `Someone is in its seat. ${IF_THE_SEAT_IS_YOURS}`],
    full: [
      "No seat is free",
      kind === "cpu" ? "A CPU has this invite's seat." : "Every seat is taken, or is kept for an invite.",
    ],
    withdrawn: [
      "This invite no longer works",
      "It has been replaced or withdrawn, or the link is not complete. Ask the host for a new one.",
    ],
    private: ["This table needs an invite", "Ask its host for a link."],
    finished: ["This game is over", "It has a result, so there is no seat to take."],
    abandoned: ["This table is closed", "Its players left, or were away for too long."],
  }[state === "over" ? game.status : state];
}

/** The key is stored until the join succeeds, so repeating a join whose answer was lost gives the same seat. */
function idempotencyKey(attempt) {
  if (recall("joining", {}).attempt !== attempt) remember("joining", { attempt, key: randomText() });
  return recall("joining").key;
}

function occupant(game, seat) {
  const { kind, level } = game.seats[seat];
  if (kind === "human") return playerName(game, seat);
  return kind === "cpu" ? `a ${LEVELS[level]} CPU` : "an open seat";
}

function offer(game, seat, known) {
  const partner = partnerAt(game, seat);
  const opponents = clockwiseFrom(seat)
    .filter((other) => other !== seat && other !== partner)
    .map((other) => occupant(game, other));
  const standIn = game.patience_seconds ? `. After ${duration(game.patience_seconds)}, the others may call a stand-in` : "";
  const facts = {
    Seat: SEAT_NAMES[seat],
    ...(partner && { Partner: occupant(game, partner) }),
    Against: new Set(opponents).size === 1 ? `${opponents[0]} on each side` : listed(opponents),
    Rules: `${rulesName(game.rules, known)}, ${gameLength(game.rules)}`,
    Clock: game.turn_seconds ? `${duration(game.turn_seconds)} a move` : `None${standIn}`,
  };
  return html(
    "dl.offer",
    {},
    Object.entries(facts).map(([name, fact]) => [html("dt", {}, name), html("dd", {}, html("bdi", {}, fact))]),
  );
}

export async function joinScreen(root, { id, code, signal }) {
  const api = gameApi(id);
  const patiently = (request) => persist(request, signal, notifyOfRetry);
  const invite = code || undefined;
  const attempt = `${id}/${code}`;
  const error = html("p.error", { role: "alert" });

  async function join() {
    try {
      const { seat, token } = await patiently(() => api.join({ invite, name: chosenName() }, idempotencyKey(attempt)));
      saveSeat({ id, seat, token });
      remember("joining", {});
      location.replace(link(["game", id], { seat }));
    } catch (problem) {
      signal.throwIfAborted();
      remember("joining", {});
      const { state } = await draw();
      fill(error, state === "open" && problem.message);
    }
  }

  function alreadySeated(mySeat, { state, seat }) {
    const forAnother = state === "open" && invite;
    return [
      html("h2", {}, "You have a seat at this table"),
      html("a.button.primary", { href: link(["game", id], { seat: mySeat }) }, "Go to my seat"),
      forAnother && [
        html("p.muted", {}, `This link is for the player in ${SEAT_NAMES[seat]}'s seat. Send it to them.`),
        linkBox(`Invite for ${SEAT_NAMES[seat]}`, shareable(link(["join", id, code]))),
        html(
          "details",
          {},
          html("summary", {}, "They play in this browser too"),
          button("", `Take ${SEAT_NAMES[seat]}'s seat as well`, join),
        ),
      ],
    ];
  }

  function unseated({ state, seat, game }, known) {
    const watch = html("a.button", { href: link(["game", id]) }, state === "over" ? "See the table" : "Just watch");
    const answerWasLost = state !== "over" && recall("joining", {}).attempt === attempt;
    if (state === "open" || answerWasLost) {
      return [
        html("h2", {}, "Join the table"),
        seat && offer(game, seat, known),
        nameField(),
        html("button.primary", {}, "Take my seat"),
        html(
          "div.row",
          {},
          watch,
          button("", "How to play", () => showHowToPlay(game.rules)),
        ),
        html("details", {}, html("summary", {}, "House rules"), ruleList(game.rules)),
      ];
    }
    const [title, text] = whyNoSeat({ state, seat, game });
    const mayHaveRoom = invite && seatsForAnyone(game).length > 0 && game.status === "waiting";
    return [
      html("h2", {}, title),
      html("p.muted", {}, text),
      mayHaveRoom && html("a.button", { href: link(["join", id]) }, "Look for another seat here"),
      html("div.row", {}, watch, html("a.button", { href: "#/" }, "Start my own game")),
    ];
  }

  async function check() {
    try {
      return await api.checkInvite(invite);
    } catch (problem) {
      if (problem.code !== "forbidden") throw problem;
      return { state: "private" };
    }
  }

  async function draw() {
    const [answer, known] = await Promise.all([patiently(check), patiently(catalog)]);
    const token = savedSeat(id)?.token;
    const mySeat = token && answer.state !== "over" && (await patiently(() => viewAsAllowed(id, token))).seat;
    fill(root, hero(), form(".page.narrow.panel", join, mySeat ? alreadySeated(mySeat, answer) : unseated(answer, known), error));
    return answer;
  }

  await draw();
}
