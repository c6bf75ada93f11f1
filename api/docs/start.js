// The examples use these made-up values. The page replaces each with the latest real one that an answer has given, so
// that the examples work when they are run from top to bottom.
const EXAMPLE_GAME = "m4qz7xw2c6hkr5tnb3vje2ya";
const EXAMPLE_INVITE = "d7fk2sp5wq3zxa6mhu4c7rbe";
// Keyed by the last part of the route that creates one.
const EXAMPLE_IDS = {
  games: EXAMPLE_GAME,
  replays: EXAMPLE_GAME,
  rematch: EXAMPLE_GAME,
  simulations: "b6tx3kq7nd2wye5hra4cjz3m",
  tickets: "t5hw2nq6zk3cxb7rd4vjy2ma",
  contests: "c3nv6ra2xk7tqe4wzb5hdy2j",
};

// Both are keyed by the made-up value.
const latest = new Map();
const tokens = new Map();
// False at first, and again once the latest game has been deleted or is an imported replay.
let hasGameToPlay = false;

const withLatest = (text) => [...latest].reduce((result, [example, real]) => result.replaceAll(example, real), text);
const pathOf = (url) => new URL(url, location).pathname;

/** A section whose examples need a certain kind of game quotes that game's body in its description. */
function gameThatSectionNeeds({ method = "", url }) {
  const { paths = {}, tags = [] } = reference.specSelectors.specJson().toJS();
  const route = Object.keys(paths).find((path) => new RegExp(`^${path.replace(/{\w+}/g, "[^/]+")}$`).test(pathOf(url)));
  const [section] = paths[route]?.[method.toLowerCase()]?.tags ?? [];
  return tags.find(({ name }) => name === section)?.description.match(/create .* with `({.*})`/)?.[1];
}

async function createGame(body, key) {
  const headers = { "Content-Type": "application/json", ...(key && { "X-API-Key": key }) };
  const answer = await fetch("/v1/games", { method: "POST", headers, body });
  remember({ status: answer.status, url: answer.url, body: await answer.json() });
}

async function fillIn(request) {
  const neededGame = !request.loadSpec && !hasGameToPlay && gameThatSectionNeeds(request);
  if (neededGame) await createGame(neededGame, request.headers["X-API-Key"]);
  for (const [example, token] of tokens) {
    if (token && request.url.includes(example)) request.headers.Authorization ??= `Bearer ${token}`;
  }
  request.url = withLatest(request.url);
  if (typeof request.body === "string") request.body = withLatest(request.body);
  return request;
}

function remember(response) {
  const { status, url, body } = response;
  const route = pathOf(url).split("/").at(-1);
  if ([201, 202].includes(status) && route in EXAMPLE_IDS) {
    latest.set(EXAMPLE_IDS[route], body.id);
    // A rematch keeps the tokens of the game before it.
    if (route !== "rematch") tokens.set(EXAMPLE_IDS[route], body.token ?? Object.values(body.tokens ?? {})[0]);
    if (EXAMPLE_IDS[route] === EXAMPLE_GAME) hasGameToPlay = route !== "replays";
  }
  const deletedTheGame = status === 204 && route === latest.get(EXAMPLE_GAME);
  if (deletedTheGame) hasGameToPlay = false;
  const [invite] = Object.values(body?.invites ?? {});
  if (invite) latest.set(EXAMPLE_INVITE, invite);
  return response;
}

const reference = SwaggerUIBundle({
  url: "/openapi.yaml",
  dom_id: "#reference",
  deepLinking: true,
  tryItOutEnabled: true,
  defaultModelsExpandDepth: 0,
  validatorUrl: null, // the default sends the file's address to an outside service
  requestInterceptor: fillIn,
  responseInterceptor: remember,
});
