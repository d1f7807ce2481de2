"""A battle, as it is played, watched and replayed."""
