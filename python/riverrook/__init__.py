"""Play, study and build engines for chess and xiangqi."""

from riverrook._native import VERSION

__version__ = VERSION
