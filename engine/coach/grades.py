"""The grades of a review, and the costs that earn them."""

GRADES = ("best", "fine", "inaccuracy", "mistake", "blunder")
_LEAST_COSTS = {"blunder": 25.0, "mistake": 10.0, "inaccuracy": 3.0}
_STANDARD_ERRORS_OF_DOUBT = 2
_NEGLIGIBLE_ERROR = 1.0


def grade_for(cost: float, error: float) -> str:
    """A move is flagged only if it surely costs something. Its cost alone then gives the grade."""
    if cost - _STANDARD_ERRORS_OF_DOUBT * error < _LEAST_COSTS["inaccuracy"]:
        return "fine"
    return next(grade for grade, least in _LEAST_COSTS.items() if cost >= least)


def is_in_doubt(cost: float, error: float) -> bool:
    """Whether more deals could well change the grade."""
    near_a_boundary = any(abs(cost - least) < _STANDARD_ERRORS_OF_DOUBT * error for least in _LEAST_COSTS.values())
    return near_a_boundary and error > _NEGLIGIBLE_ERROR
