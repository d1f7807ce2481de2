"""Expeditions: definitions that are rolled from content/expeditions, and not written."""
