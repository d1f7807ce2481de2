"""The square table and the hex board. A cell is an int, and a set of cells is the bits of an int."""
