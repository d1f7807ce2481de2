"""Campaigns: rosters that last from battle to battle, and the stories and leagues they fight through."""
