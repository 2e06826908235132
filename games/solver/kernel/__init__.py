"""The inner loops, in the subset of Python that numba compiles: integers and flat buffers.

Nothing here imports numba or numpy, and all of it runs as it stands, with the same results.
"""
