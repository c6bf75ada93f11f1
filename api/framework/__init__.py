"""What every route is built on: reading requests, routing, problem documents, CORS and the OpenAPI builder."""
