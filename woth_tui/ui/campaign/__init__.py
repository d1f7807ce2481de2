"""A campaign between its battles."""
