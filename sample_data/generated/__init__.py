"""What a model suggested for the demo catalog, in the layouts that dbxmetagen writes."""
