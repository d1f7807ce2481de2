"""Hex battles, with the leader abilities of the WWPD Ancients project."""
