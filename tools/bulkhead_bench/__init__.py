"""The benchmarks behind `tools/bench`. Standard library only."""
