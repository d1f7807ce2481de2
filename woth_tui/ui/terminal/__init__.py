"""Between Textual and the terminal: what it can show, and which input counts."""
