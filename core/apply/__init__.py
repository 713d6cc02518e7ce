"""The plan, the detached worker, its journal, and rollback."""
