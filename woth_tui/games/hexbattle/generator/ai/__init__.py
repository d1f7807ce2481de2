"""The computer's choices in making a scenario."""
