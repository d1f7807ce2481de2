"""Tricks: what a figure may choose to do, once a battle. All of them are our design."""
