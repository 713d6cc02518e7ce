"""Primary and foreign keys, from names, types, uniqueness, containment and past joins."""
