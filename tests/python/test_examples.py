"""The notebook and the manual's examples run."""

import doctest
import re
from pathlib import Path

import nbclient
import nbformat
import riverrook

ROOT = Path(__file__).parents[2]


def test_the_notebook_runs_and_draws():
    notebook = nbformat.read(ROOT / "examples/build-a-player.ipynb", as_version=4)
    nbclient.NotebookClient(notebook, timeout=300).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    shown = [kind for output in outputs for kind in output.get("data", [])]
    assert (shown.count("image/svg+xml"), shown.count("text/html")) == (6, 4)
    assert [output for output in outputs if output.get("name") == "stderr"] == []


def test_the_manuals_examples_give_what_they_show(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```pycon\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)
    examples = doctest.DocTestParser().get_doctest("\n".join([*blocks, riverrook.__doc__]), {}, "python.md", None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert (failed, attempted > 20) == (0, True)
