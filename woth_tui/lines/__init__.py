"""Play a line at a time: in plain words for people and screen readers, or in JSON for programs."""
