"""Reading the log: who decided what and why, and what was written where."""
