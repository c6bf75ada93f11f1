// The ids and the invite of the examples. Each stands for the latest real one, so that the examples work in order.
const EXAMPLE_GAME = "m4qz7xw2c6hkr5tnb3vje2ya";
const EXAMPLE_SIMULATION = "b6tx3kq7nd2wye5hra4cjz3m";
const EXAMPLE_INVITE = "d7fk2sp5wq3zxa6mhu4c7rbe";

const latest = new Map();
let token;

const withLatest = (text) => [...latest].reduce((result, [example, real]) => result.replaceAll(example, real), text);

function fillIn(request) {
  if (token && request.url.includes(EXAMPLE_GAME)) request.headers.Authorization ??= `Bearer ${token}`;
  request.url = withLatest(request.url);
  if (typeof request.body === "string") request.body = withLatest(request.body);
  return request;
}

function remember(response) {
  const { status, url, body } = response;
  if (status === 202 && url.endsWith("/simulations")) latest.set(EXAMPLE_SIMULATION, body.id);
  if (status === 201) {
    latest.set(EXAMPLE_GAME, body.id);
    if (!url.includes("/rematch")) token = Object.values(body.tokens ?? {})[0];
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
