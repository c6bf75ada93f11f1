"""Values moves in score-sheet points and chances of winning, and says why one is better than another.

Sharp's playouts are imported on first use, since Numba is slow to load.
"""
