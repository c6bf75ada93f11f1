"""The jobs that do one part of a simulation or a review."""

from services.analysis import batches, reviews, simulations
from workers.context import services


def simulate(simulation_id: str) -> None:
    batches.do_part(services(), batches.SIMULATION, simulation_id, simulations.play_part)


def review(game_id: str) -> None:
    batches.do_part(services(), batches.REVIEW, game_id, reviews.grade_part)
