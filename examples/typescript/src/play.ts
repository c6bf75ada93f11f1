// Plays a solo game by following the server's hints, and prints what happens.
// Usage: npm start -- [URL] [HANDS] [PRESET]

import createClient from "openapi-fetch";
import type { components, paths } from "./schema.js";

type Schemas = components["schemas"];

const [baseUrl = "http://127.0.0.1:8000", hands = "100", preset = "classic"] = process.argv.slice(2);
const api = createClient<paths>({ baseUrl });

async function answer<T>(request: Promise<{ data?: T; error?: Schemas["Problem"] }>): Promise<T> {
  const { data, error } = await request;
  if (data === undefined) throw new Error(`${error?.code}: ${error?.detail}`);
  return data;
}

// `type` narrows each event to its own fields, and the compiler reports any type that is left out.
function describe(event: Schemas["GameEvent"]): string {
  switch (event.type) {
    case "dealt":
      return `Hand ${event.hand_number}, dealt by ${event.dealer}`;
    case "bid":
      return `${event.seat} bids ${event.blind ? "Blind Nil" : event.bid || "Nil"}`;
    case "looked":
      return `${event.seat}'s cards turn up`;
    case "passed":
      return `${event.seat} passes ${event.card ?? "a card"}`;
    case "played":
      return `${event.seat} plays ${event.card}`;
    case "trick_won":
      return `${event.seat} takes the trick`;
    case "hand_scored":
      // The sides are NS and EW, or the four seats in cutthroat.
      return Object.entries(event.result).map(([side, lines]) => `${side} ${lines.score}`).join(", ");
    case "game_over":
      return `Game over: ${event.winner ? `won by ${event.winner}` : "a draw"}`;
    case "seat_changed":
      return `${event.seat} is now ${event.name ?? event.kind}`;
    case "status_changed":
      return `The game is ${event.status}`;
    case "undone":
      return `${event.seat} goes back to event ${event.to_seq}`;
    case "resign_vote":
      return `${event.seat} changes their vote to resign`;
    case "rematch":
      return `A rematch starts as ${event.rematch_id}`;
    case "rematch_withdrawn":
      return "The rematch is off";
  }
}

const rules = { preset: preset as Schemas["PresetName"], max_hands: Number(hands) };
const game = await answer(api.POST("/v1/games", { body: { rules } }));
const path = { game_id: game.id };
const asSouth = { params: { path }, headers: { Authorization: `Bearer ${game.tokens.S}` } };

let view = game.view;
let events = (await answer(api.GET("/v1/games/{game_id}/events", asSouth))).events;
while (true) {
  for (const event of events) console.log(describe(event));
  if (view.status === "finished") break;
  if (view.legal_actions.length > 0) {
    const { action } = await answer(api.GET("/v1/games/{game_id}/hint", asSouth));
    // With `wait`, the answer also has the CPU moves that follow, so each move is one request.
    const body = { action, version: view.version, wait: 30 };
    ({ view, events } = await answer(api.POST("/v1/games/{game_id}/actions", { ...asSouth, body })));
  } else {
    // The wait ran out first, as it can on a busy server.
    const params = { path, query: { after: view.version, wait: 30 } };
    await answer(api.GET("/v1/games/{game_id}/events", { ...asSouth, params }));
    view = await answer(api.GET("/v1/games/{game_id}", asSouth));
    const page = await answer(api.GET("/v1/games/{game_id}/events", { ...asSouth, params }));
    events = page.events.filter((event) => event.seq <= view.version);
  }
}

console.log(`Replay: ${baseUrl}/#/replay/${game.id}`);
