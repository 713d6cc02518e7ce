"""The review screen: its panes, and what each key does there."""
