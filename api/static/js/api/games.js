// The routes that this client uses.

import { call } from "./http.js";
import { follow } from "./stream.js";

const keyed = (key) => (key ? { "X-API-Key": key } : {});

export const createGame = (body, key) => call("POST", "/v1/games", { body, headers: keyed(key) });
export const importReplay = (body, key) => call("POST", "/v1/replays", { body, headers: keyed(key) });
export const publicGames = (status) => call("GET", `/v1/games?status=${status}`);

/** A deal that is given no rules lists every default. */
export const defaultRules = async () => (await call("POST", "/v1/deal", { body: {} })).position.rules;

/** One game, as the holder of `token` sees it. Without a token, as a spectator. */
export function gameApi(id, token) {
  const base = `/v1/games/${id}`;
  const get = (path, options) => call("GET", base + path, { token, ...options });
  const post = (path, body, headers) => call("POST", base + path, { token, body, headers });
  return {
    view: () => get(""),
    events: (after) => get(`/events?after=${after}`),
    follow: (options) => follow(`${base}/stream`, { token, ...options }),
    act: (action, version) => post("/actions", { action, version }),
    undo: (version) => post("/undo", { version }),
    hint: () => get("/hint"),
    join: (body, idempotencyKey) => post("/join", body, { "Idempotency-Key": idempotencyKey }),
    invites: () => post("/invites"),
    start: () => post("/start"),
    leave: () => post("/leave"),
    comeBack: () => post("/return"),
    rematch: () => post("/rematch"),
    replay: () => get("/replay"),
    replayText: () => get("/replay?format=text", { read: "text" }),
    replayStep: (hand, step) => get(`/replay/hands/${hand}?step=${step}`),
    startReview: () => post("/review"),
    review: () => get("/review"),
  };
}
