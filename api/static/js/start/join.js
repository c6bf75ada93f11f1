// Where an invite link leads. Opening it takes no seat, so a chat app's link preview cannot use the invite up.

import { gameApi } from "../api/games.js";
import { persist } from "../api/http.js";
import { link } from "../routes.js";
import { recall, remember, saveSeat, savedSeat } from "../storage.js";
import { fill, form, html } from "../ui/dom.js";
import { ruleList } from "../ui/house-rules.js";
import { notifyOfRetry } from "../ui/notices.js";
import { peopleAt } from "../ui/words.js";
import { hero } from "./hero.js";
import { chosenName, nameField } from "./name.js";

/** Kept until the join succeeds, so that even after a reload a lost answer does not lose the seat. */
function idempotencyKey(attempt) {
  if (recall("joining", {}).attempt !== attempt) {
    remember("joining", { attempt, key: crypto.getRandomValues(new Uint32Array(5)).join("-") });
  }
  return recall("joining").key;
}

export async function joinScreen(root, { id, code, signal }) {
  const api = gameApi(id);
  const view = await persist(api.view, signal, notifyOfRetry);
  const attempt = `${id}/${code}`;
  const held = savedSeat(id);
  const error = html("p.error", { role: "alert" });

  async function join() {
    const request = () => api.join({ invite: code || undefined, name: chosenName() }, idempotencyKey(attempt));
    try {
      const { seat, token } = await persist(request, signal, notifyOfRetry);
      saveSeat({ id, seat, token });
      remember("joining", {});
      location.replace(link(["game", id], { seat }));
    } catch (problem) {
      fill(error, problem.message);
    }
  }

  const joinable = view.status === "waiting" || recall("joining", {}).attempt === attempt;
  const names = peopleAt(view);
  fill(
    root,
    hero(),
    form(
      ".page.narrow.panel",
      join,
      html("h2", {}, joinable ? "Join the table" : "This table is full"),
      names.length > 0 && html("p.muted", {}, "Seated: ", html("bdi", {}, names.join(", "))),
      joinable && [nameField(), html("button.primary", {}, held ? "Take another seat" : "Take my seat")],
      error,
      html("a.button", { href: link(["game", id]) }, held ? "Go to my seat" : "Just watch"),
      html("details", {}, html("summary", {}, "House rules"), ruleList(view.position.rules)),
    ),
  );
}
