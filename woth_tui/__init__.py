"""Three tabletop wargames for the terminal. Every name outside `__all__` is internal."""

__version__ = "1.1.0"
__all__ = ["__version__"]
