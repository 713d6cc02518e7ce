"""A metric view's definition: its shape, its statements, its faults, and its plain SQL."""
