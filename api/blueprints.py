"""Every group of routes, in the order that the OpenAPI file lists them."""

from api import operations, stateless

BLUEPRINTS = [
    stateless.blueprint,
    operations.blueprint,
]
