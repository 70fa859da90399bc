"""The README's commands run as typed, and every link into the manual leads somewhere."""

import re
import shlex
import shutil
import subprocess
import urllib.request

import pytest
from conftest import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
CODE_BLOCK = re.compile(r"^```.*?^```$", re.DOTALL | re.MULTILINE)

README_COMMANDS = [
    shlex.split(line, comments=True)[1:]
    for block in CODE_BLOCK.findall((ROOT / "README.md").read_text())
    for line in block.splitlines()
    if line.startswith("riverrook ")
]
IN_THE_BROWSER = ["play"]

# For each command, the flags that make it quick, and words that show that it did its work.
QUICK_RUNS = {
    "play": ({}, "Red: Player"),
    "review": ({"--nodes": 100}, "Blunder"),
    "convert": ({}, "炮二平五"),
    "analyse": ({"--depth": 2}, "Best move"),
    "lab": ({"--depth": "1-3"}, "8,902"),
    "match": ({"--games": 2, "--max-moves": 5}, "of 2"),
    "train": ({"--rounds": 1, "--positions": 2000, "--nodes": 20, "--test-games": 2, "--test-nodes": 20}, "best.nnue"),
}


def with_flags(command, flags):
    command = list(command)
    for flag, value in flags.items():
        if flag in command:
            command[command.index(flag) + 1] = value
        else:
            command += [flag, value]
    return command


def test_the_readme_shows_the_commands_that_are_tested_here():
    assert {command[0] for command in README_COMMANDS} == QUICK_RUNS.keys()
    assert IN_THE_BROWSER in README_COMMANDS


@pytest.mark.parametrize("command", [each for each in README_COMMANDS if each != IN_THE_BROWSER], ids=" ".join)
def test_a_command_of_the_readme_runs(run, command, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    flags, expected = QUICK_RUNS[command[0]]
    done = run(*with_flags(command, flags))
    reports = "".join(report.read_text() for report in tmp_path.glob("*.html"))
    assert expected in done.stdout + reports
    assert "warning" not in done.stderr


def test_the_readmes_first_command_serves_the_page(binary, tmp_path):
    command = [binary, *IN_THE_BROWSER, "--no-browser", "--port", "0", "--data", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            url = re.search(r"http://127\.0\.0\.1\S+", process.stdout.readline())[0]
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url, timeout=30) as page:
                assert "<title>Riverrook" in page.read().decode()
        finally:
            process.kill()


def prose(page):
    return CODE_BLOCK.sub("", page.read_text())


def anchors(page):
    """The anchors that GitHub makes of a page's headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    titles = [re.sub(r"\]\(.*?\)", "", heading) for heading in headings]
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


def leads_somewhere(link, page):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(page))
    assert [link for link in links if not leads_somewhere(link, page)] == []


def test_the_readme_links_to_every_page():
    readme = (ROOT / "README.md").read_text()
    assert [page.name for page in ROOT.glob("docs/*.md") if f"(docs/{page.name})" not in readme] == []


def test_the_pages_that_comments_name_exist():
    patterns = ["crates/**/*.rs", "python/**/*.py", "benchmarks/*.py", "web/src/**/*.ts*"]
    sources = [source for pattern in patterns for source in ROOT.glob(pattern)]
    links = {link for source in sources for link in re.findall(r"docs/[\w-]+\.md(?:#[\w-]+)?", source.read_text())}
    assert links
    assert [link for link in links if not leads_somewhere(link, ROOT / "README.md")] == []
