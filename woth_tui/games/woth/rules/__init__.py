"""The rules: the position, the tables, the events, and the steps by topic."""
