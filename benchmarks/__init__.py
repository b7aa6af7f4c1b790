"""Speed and memory, each beside its baseline in one run. Run as `python -m benchmarks.NAME`."""
