// The examples use these made-up values. The page replaces each with the latest real one that an answer has given, so
// that the examples work when they are run from top to bottom.
const EXAMPLE_GAME = "m4qz7xw2c6hkr5tnb3vje2ya";
const EXAMPLE_INVITE = "d7fk2sp5wq3zxa6mhu4c7rbe";
// By the end of the route that creates one.
const EXAMPLE_IDS = {
  games: EXAMPLE_GAME,
  replays: EXAMPLE_GAME,
  rematch: EXAMPLE_GAME,
  simulations: "b6tx3kq7nd2wye5hra4cjz3m",
  tickets: "t5hw2nq6zk3cxb7rd4vjy2ma",
};

// Both are keyed by the made-up value.
const latest = new Map();
const tokens = new Map();

const withLatest = (text) => [...latest].reduce((result, [example, real]) => result.replaceAll(example, real), text);

function fillIn(request) {
  for (const [example, token] of tokens) {
    if (token && request.url.includes(example)) request.headers.Authorization ??= `Bearer ${token}`;
  }
  request.url = withLatest(request.url);
  if (typeof request.body === "string") request.body = withLatest(request.body);
  return request;
}

function remember(response) {
  const { status, url, body } = response;
  const route = new URL(url, location).pathname.split("/").at(-1);
  if ([201, 202].includes(status) && route in EXAMPLE_IDS) {
    latest.set(EXAMPLE_IDS[route], body.id);
    // A rematch keeps the tokens of the game before it.
    if (route !== "rematch") tokens.set(EXAMPLE_IDS[route], body.token ?? Object.values(body.tokens ?? {})[0]);
  }
  const [invite] = Object.values(body?.invites ?? {});
  if (invite) latest.set(EXAMPLE_INVITE, invite);
  return response;
}

SwaggerUIBundle({
  url: "/openapi.yaml",
  dom_id: "#reference",
  deepLinking: true,
  tryItOutEnabled: true,
  defaultModelsExpandDepth: 0,
  validatorUrl: null, // the default sends the file's address to an outside service
  requestInterceptor: fillIn,
  responseInterceptor: remember,
});
