"""Every group of routes, in the order that the OpenAPI file lists them. Their examples work in this order."""

from api import analysis, apps, evaluation, game_events, games, operations, replays, seats, stateless

BLUEPRINTS = [
    stateless.blueprint,
    evaluation.blueprint,
    games.blueprint,
    seats.blueprint,
    replays.blueprint,
    game_events.blueprint,
    analysis.blueprint,
    apps.blueprint,
    operations.blueprint,
]
