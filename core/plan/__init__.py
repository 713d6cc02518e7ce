"""From accepted rows to statements in a valid order, each with its inverse. Writes nothing."""
