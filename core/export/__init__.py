"""Files out. `formats.export` is the way in; each format is a module with `write(contents)`."""
