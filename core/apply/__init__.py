"""Runs: the detached worker that applies a plan or rolls one back, and its journal."""
