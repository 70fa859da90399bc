"""Runs a Python file as a player, for the program's `script=`.

The program starts the `guard`, which starts the `host`, in which the script runs. The host speaks a part of UCI, with
these additions:

    load SEED CHESS960      runs the file anew for a game, and is answered by `loaded`
    where                   is answered by `at PLACE`, even while the script is busy
    scriptfault KIND TEXT   takes the place of `loaded` or `bestmove`; the kind is `crash` or `illegal`
"""
