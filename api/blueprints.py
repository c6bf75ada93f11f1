"""Every group of routes, in the order that the OpenAPI file lists them."""

from api import analysis, apps, game_events, games, operations, replays, seats, stateless

BLUEPRINTS = [
    stateless.blueprint,
    games.blueprint,
    seats.blueprint,
    game_events.blueprint,
    replays.blueprint,
    analysis.blueprint,
    apps.blueprint,
    operations.blueprint,
]
