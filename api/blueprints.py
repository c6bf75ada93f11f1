"""Every group of routes, in the order that the OpenAPI file lists them. Their examples work in this order."""

from api import (
    analysis,
    apps,
    contests,
    deleting,
    evaluation,
    game_endings,
    game_events,
    operations,
    pools,
    replays,
    seats,
    stateless,
    tickets,
)

BLUEPRINTS = [
    stateless.blueprint,
    evaluation.blueprint,
    game_endings.blueprint,
    deleting.blueprint,
    seats.blueprint,
    replays.blueprint,
    game_events.blueprint,
    analysis.blueprint,
    tickets.blueprint,
    apps.blueprint,
    pools.blueprint,
    contests.blueprint,
    operations.blueprint,
]
