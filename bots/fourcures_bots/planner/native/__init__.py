"""What the planner needs from numba: compiled functions, records, bit masks and SIMD lanes."""
