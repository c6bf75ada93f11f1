// The routes that this client uses.

import { bytesToHex } from "../../vendor/noble-hashes.js";
import { call } from "./http.js";
import { follow } from "./stream.js";

// How long the server may hold an answer, for the CPUs' replies or for a table. It is less than a request's timeout.
const WAIT_SECONDS = 10;

const keyed = (key) => (key ? { "X-API-Key": key } : {});

/** Forty hex digits that nobody can guess, for an `Idempotency-Key` or a cut. */
export const randomText = () => bytesToHex(crypto.getRandomValues(new Uint8Array(20)));

export const createGame = (body, key, idempotencyKey) =>
  call("POST", "/v1/games", { body, headers: { ...keyed(key), "Idempotency-Key": idempotencyKey } });
export const createTicket = (body, key, idempotencyKey) =>
  call("POST", "/v1/tickets", { body, headers: { ...keyed(key), "Idempotency-Key": idempotencyKey } });
export const importReplay = (body, key) => call("POST", "/v1/replays", { body, headers: keyed(key) });
export const evaluate = (body, key) => call("POST", "/v1/evaluate", { body, headers: keyed(key) });
export const publicGames = (query) => call("GET", `/v1/games?${new URLSearchParams(query)}`);
export const rulesCatalog = () => call("GET", "/v1/rules");
export const sampleDeal = (deck) => call("POST", "/v1/deal", { body: { rules: { deck } } });

export const isOver = ({ status }) => status === "finished" || status === "abandoned";

/** The view of the token's seat, or a spectator's if the token has been revoked. */
export function viewAsAllowed(id, token) {
  return gameApi(id, token)
    .view()
    .catch((error) => (token && error.code === "unauthorized" ? gameApi(id).view() : Promise.reject(error)));
}

/** One request for a table of strangers. */
export function ticketApi({ id, token }) {
  const base = `/v1/tickets/${id}`;
  return {
    status: () => call("GET", base, { token }),
    waitForTable: () => call("GET", `${base}?wait=${WAIT_SECONDS}`, { token }),
    cancel: () => call("DELETE", base, { token, read: "text" }),
  };
}

/** One game, as the holder of `token` sees it. Without a token, as a spectator. */
export function gameApi(id, token) {
  const base = `/v1/games/${id}`;
  const get = (path, options) => call("GET", base + path, { token, ...options });
  const post = (path, body, headers) => call("POST", base + path, { token, body, headers });
  return {
    view: () => get(""),
    events: (after) => get(`/events?after=${after}`),
    follow: (options) => follow(`${base}/stream`, { token, ...options }),
    act: (action, version) => post("/actions", { action, version, wait: WAIT_SECONDS }),
    undo: (version) => post("/undo", { version }),
    hint: () => get("/hint"),
    checkInvite: (invite) => post("/invites/check", { invite }),
    join: (body, idempotencyKey) => post("/join", body, { "Idempotency-Key": idempotencyKey }),
    newInvite: (seat) => post("/invites", { seats: [seat] }),
    cut: (text) => post("/cut", { text }),
    start: () => post("/start"),
    leave: () => post("/leave"),
    comeBack: () => post("/return"),
    vacate: (seat, kind) => call("PUT", `${base}/seats/${seat}`, { token, body: { kind } }),
    standIn: (seat) => post(`/seats/${seat}/stand-in`),
    resign: () => post("/resign"),
    playOn: () => call("DELETE", `${base}/resign`, { token }),
    delete: () => call("DELETE", base, { token, read: "text" }),
    rematch: () => post("/rematch"),
    replay: () => get("/replay"),
    replayText: () => get("/replay?format=text", { read: "text" }),
    replayStep: (hand, step) => get(`/replay/hands/${hand}?step=${step}`),
    startReview: () => post("/review"),
    review: () => get("/review"),
  };
}
