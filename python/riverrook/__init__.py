"""Play, study and build engines for chess and xiangqi.

>>> import riverrook
>>> board = riverrook.Board(game="xiangqi")
>>> board.push("C2=5")
>>> riverrook.Engine().analyse(board, depth=6).best in board.legal_moves
True
"""

from riverrook._native import VERSION as _VERSION

__version__ = _VERSION

# The commands import this file too and must start quickly, so the rest is loaded when a name is first asked for.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from riverrook._api import *  # noqa: F403
else:

    def __getattr__(name):
        if name not in __dir__():
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return globals()[name]

    def __dir__():
        from importlib import import_module

        api = import_module("riverrook._api")
        globals().update({name: getattr(api, name) for name in ["__all__", *api.__all__]})
        return list(globals())


del TYPE_CHECKING
