"""A battle, as it is played and watched."""
