"""What we need from numba: compiled functions, records, bit masks and SIMD lanes."""
