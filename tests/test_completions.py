"""`completions`, as a real Bash uses them."""

import subprocess

import pytest


@pytest.mark.parametrize(
    ("words", "offers"),
    [
        ("riverrook clu", ["cluster"]),
        ("riverrook cluster m", ["match"]),
        ("riverrook train generate --pos", ["--positions"]),
        ("riverrook show --game x", ["xiangqi"]),
        ("riverrook convert --notation chi", ["chinese", "chinese-traditional"]),
        ("riverrook-xiangqi train gen", ["generate"]),
        ("riverrook-xiangqi train generate --pos", ["--positions"]),
    ],
)
def test_bash_completes_commands_flags_and_values(binary, words, offers):
    program, *_ = typed = words.split()
    script = f"""
        eval "$("$0" completions bash)"
        COMP_WORDS=({words}) COMP_CWORD={len(typed) - 1}
        [[ $(complete -p {program}) =~ -F\\ ([^ ]+) ]]
        "${{BASH_REMATCH[1]}}" {program} {typed[-1]} {typed[-2]}
        echo "${{COMPREPLY[@]}}"
    """
    path = binary + program.removeprefix("riverrook")
    assert subprocess.check_output(["bash", "-c", script, path], text=True).split() == offers


@pytest.mark.parametrize("shell", ["zsh", "fish", "powershell", "elvish"])
def test_other_shells_get_a_script_with_the_flags(run, shell):
    assert "opening-plies" in run("completions", shell).stdout
