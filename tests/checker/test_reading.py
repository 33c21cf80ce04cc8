"""What is found without running a file: its text, the rules and the comments."""

import ast
import re

import pytest

from answers import PLAIN, TEMPLATE, commented, spoilt
from naughts._checker.reading.comments import missing_comments
from naughts._checker.reading.rules import broken_rules
from naughts._checker.reading.source import LARGEST, read

NAMED = commented(PLAIN) + "# By Zoë\n"


@pytest.mark.parametrize(
    "data",
    [
        NAMED.replace("\n", "\r\n").encode("utf-8-sig"),
        NAMED.replace("\n", "\r").encode(),
        f"# coding: cp1252\n{NAMED}".replace("\n", "\r\n").encode("cp1252"),
        NAMED.encode("cp1252"),
        NAMED.replace("As its", "It\u2019s as its").encode("mac-roman"),
        NAMED.replace("    ", "\t").encode(),
        NAMED.replace("As its", "As\u2028its\f").rstrip().encode(),
        f"{NAMED}def f(x): return x is 'X' or '\\d'".encode(),  # Only warnings.
    ],
)
def test_files_as_people_save_them(data):
    source = read(data)
    assert not source.faults
    assert not list(broken_rules(source))
    assert [p.code[:6] for p in missing_comments(source)] == ["def f("] * (
        b"f(x" in data
    )


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (NAMED.encode("utf-16"), "UTF-8"),
        (NAMED.encode("utf-16-le"), "UTF-8"),
        (b"x = 1\n\n\n\0", "null bytes"),
        (rb"{\rtf1\ansi def wizards(a, b, c):\par}", "rich text (RTF)"),
        (b'{\n "cells": [], "nbformat": 4}' + b" " * LARGEST, "Jupyter notebook"),
        (b"PK\3\4\x14\0hw5.py", "zip archive"),
        (b"", "no code"),
        (TEMPLATE.encode(), "no code"),
        (b"#" * (LARGEST + 1), "over 200,000 bytes"),
        (b"x = " + b"-" * 100_000 + b"1", "too deeply"),
    ],
    ids=range(10),
)
def test_files_that_python_cannot_read(data, words):
    source = read(data)
    (fault,) = source.faults
    assert words in f"{fault.message} {fault.hint}"
    assert not source.statements


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        (("def open_slots(board):", "def open_slots(board:"), "def open_slots(board:"),
        (("    slots = []", "slots = []"), "slots = []"),
        (("    return slots", "return slots"), "return slots"),
        (("slots = []", "slots = ["), "slots = ["),
        (("    return slots", "   return slots"), "return slots"),
        (("return slots", "break"), "break"),
        (("slots = []", "print 'slots'"), "print 'slots'"),
    ],
)
def test_a_syntax_error_costs_only_its_own_function(changes, code):
    source = read(spoilt(*changes).encode())
    (fault,) = source.faults
    assert fault.code == code == source.lines[fault.line - 1].strip()
    names = [getattr(statement, "name", None) for statement in source.statements]
    assert names == [None, "wizards", "winner", "tic_tac_toe", "play_games"]


BANNER = """\
Python 3.7.2 (tags/v3.7.2:9a3ffc0492, Dec 23 2018, 22:20:52) [MSC v.1916] on win32
Type "help", "copyright", "credits" or "license()" for more information.
>>> """
SESSION = ">>> \n==== RESTART: C:/hw5.py ====\n>>> play_games(1)\nX wins: 1\nDraws: 0\n"
CONFLICT = "<<<<<<< HEAD\n    slots = []\n=======\n    slots = [0]\n>>>>>>> 1a2b3c\n"


@pytest.mark.parametrize(
    ("code", "kind"),
    [
        (re.sub("'(.*?)'", "\u2018\\1\u2019", PLAIN), "curly-quotes"),
        (PLAIN.replace("'D'", "“D”"), "curly-quotes"),
        (PLAIN.replace("    ", "\xa0" * 4), "no-break-space"),
        (PLAIN.replace("def ", "\u200bdef\u202f"), "no-break-space"),
        (PLAIN.replace("\n        ", "\n\t"), "mixed-tabs"),
        (PLAIN.replace("\n    return", "\n\treturn"), "mixed-tabs"),
        (PLAIN.replace("    slots = []\n", CONFLICT), "merge-markers"),
        (f"{PLAIN}>>>>>>> main\n", "merge-markers"),
        (f"{BANNER}\n{PLAIN}", "idle-banner"),
        (BANNER + PLAIN + SESSION, "idle-banner"),
        (PLAIN.replace("(board):", "(board)"), "syntax"),
        (PLAIN.replace("else:", "else  # A comment."), "syntax"),
        (PLAIN.replace("def winner", " def winner"), "syntax"),
        (f"    {PLAIN}", "syntax"),
    ],
    ids=range(14),
)
def test_a_usual_cause_is_named_once_and_mended(code, kind):
    source = read(code.encode())
    assert [fault.kind for fault in source.faults] == [kind]
    assert ast.unparse(source.statements) == ast.unparse(ast.parse(PLAIN))
    assert source.text.count("\n") == code.count("\n")


def test_two_causes_are_both_named():
    code = BANNER + PLAIN.replace("'D'", "“D”")
    kinds = {fault.kind for fault in read(code.encode()).faults}
    assert kinds == {"idle-banner", "curly-quotes"}


def test_what_is_harmless_in_a_comment_is_not_blamed():
    code = "# “Mine”\xa0\n" + spoilt("slots = []", "slots = = []")
    assert [fault.kind for fault in read(code.encode()).faults] == ["syntax"]


def test_a_function_with_no_body_does_not_cost_the_next():
    source = read(b"def a():\n    # To do\n\ndef b():\n    pass\n")
    assert [statement.name for statement in source.statements] == ["b"]


def breaches(code):
    return [(p.code, p.message) for p in broken_rules(read(code.encode()))]


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("import math", "No module"),
        ("import random, os", "No module"),
        ("import numpy.random", "No module"),
        ("from os import path as random", "No module"),
        ("from . import random", "No module"),
        ("__import__('os')", "No module"),
        ("input()", "input()"),
        ("ask = input", "input()"),
        ("x = 'Al' in life", "`in`"),
        ("x = 'Al' not in life", "`in`"),
        ("x = f'{1 in life}'", "`in`"),
        ("x = lambda name: name in life", "`in`"),
        ("x = filter(life.__contains__, grades)", "`in`"),
        ("for name in life: pass", "`for`"),
        ("x = [name for name in life]", "`for`"),
        ("x = set(life) & set(sleep)", "set intersection"),
        ("s = list(map(set, (life, sleep))); x = s[0] & s[1]", "set intersection"),
        ("x = {*life}; x &= {*sleep}", "set intersection"),
        ("x = set(life).intersection(sleep)", "set intersection"),
        ("x = dict.fromkeys(life).keys() & sleep", "set intersection"),
        ("x = set(life) - (set(life) - set(sleep))", "difference"),
        ("a, b = set(life), set(sleep); x = a - b", "difference"),
        ("a, b = map(set, (life, sleep)); c = a.copy(); c -= b", "difference"),
        ("a, b = {*life}, {*sleep}; x = (a | b) ^ a ^ b", "difference"),
        ("x = set(life).difference(sleep)", "difference"),
        ("x = set(life); x.difference_update(sleep)", "difference"),
        ("a = set(life); b = a | a; c = b; x = c - a", "difference"),
        ("x = {grades[0]} <= set(life)", "difference"),
        ("x = {grades[0]}.isdisjoint(life)", "difference"),
    ],
)
def test_a_broken_rule_is_shown_by_its_line(line, rule):
    ((code, message),) = breaches(spoilt("found = []", f"found = []\n    {line}"))
    assert code == line
    assert rule in message


@pytest.mark.parametrize(
    "line",
    [
        "LINES = []",
        "play_games(10)",
        "if __name__ == '__main__': pass",
        "class Board: pass",
    ],
)
def test_code_outside_functions(line):
    ((code, message),) = breaches(PLAIN + line)
    assert code == line
    assert "outside functions" in message


def test_the_rule_follows_wizards_into_all_that_it_calls():
    helpers = "def a(x): return map(b, a(x))\ndef b(x): return x in x\n"
    assert not breaches(PLAIN + helpers)
    ((code, _),) = breaches(spoilt("found = []", "a([])") + helpers)
    assert code == "def b(x): return x in x"
    (code, _), _ = breaches(spoilt("found = []", "winner([])"))
    assert code.startswith("for a, b, c in")


@pytest.mark.parametrize("operator", "&-")
def test_sets_may_be_made_in_one_function_and_met_in_another(operator):
    both = f"def both(a, b): return a {operator} b"
    code = f"{both}\ndef wizards(c, d, e): both(set(c), set(d))"
    assert [line for line, _ in breaches(code)] == [both]


def test_a_rule_that_is_broken_often_is_one_problem():
    code = "def wizards(a, b, c):\n" + "    for x in a: pass\n" * 3
    (problem,) = broken_rules(read(code.encode()))
    assert (problem.kind, problem.line, problem.more_lines) == ("for", 2, (3, 4))


@pytest.mark.parametrize(
    "line",
    [
        "x = 'for x in input(): import os'  # in",
        "inside = index = format = input = winner = 1; print(input, winner)",
        "x = (i < 1) & (j < 1) & k; set(life)",
        "x = i & j",
        "a, n, m = set(life), 1, 2; x = n - m, a.pop() < a.pop(), n & 1",
        "a = sorted(set(life)); n = len(set(a)); x = n - i <= len(a) - n",
        "x = set(life) | set(sleep)",
        "import random as luck; from random import choice",
        "x = life.count('Al') and life.index('Al')",
    ],
)
def test_what_only_looks_like_a_breach(line):
    assert not breaches(spoilt("found = []", f"found = []; {line}"))


def lacking(code):
    return [problem.message for problem in missing_comments(read(code.encode()))]


BARE = "Purpose: a\nInput Parameter(s): b\nReturn Value(s): c"
INSIDE = TEMPLATE.replace("#", "    #")


@pytest.mark.parametrize(
    "code",
    [
        f"#=====\n{TEMPLATE}#=====\n\n\ndef f(): pass",
        f"{TEMPLATE}import random\ndef f(): pass",
        f"{TEMPLATE}@print\ndef f(\n    x,\n): pass",
        f"'''\n{BARE}\n'''\ndef f(): pass",
        f"def f():\n    '''{BARE}'''\n    pass",
        f"def f():\n    '''{BARE}'''",
        f"def f():\n{INSIDE}    pass",
        f"def f():\n{INSIDE}\n{INSIDE}    def g(): pass",
        "#PURPOSE\n#  a\n## input parameters - b\n# * return value\ndef f(): pass",
        "# Purpose: a. Input Parameters: b. Return Values: c.\ndef f(): pass",
        "# Returns: c\n# Inputs: b\n# Purpose : a\ndef f(): pass",
    ],
)
def test_any_layout_of_the_template_will_do(code):
    assert not lacking(code)


ALL = "Purpose, Input Parameter(s), Return Value(s)"


@pytest.mark.parametrize(
    ("code", "headings"),
    [
        ("def g(): pass", ALL),
        (f"{TEMPLATE}def f(): pass\ndef g(): pass", ALL),
        (f"def f():\n    '''{BARE}'''\ndef g(): pass", ALL),
        (f"def g():\n    pass\n{TEMPLATE}def f(): pass", ALL),
        (f"{TEMPLATE}def f():\n    def g(): pass", ALL),
        (f"def f():\n    '''{BARE}'''\n    def g(): pass", ALL),
        (f"def g():\n    print('''{BARE}''')", ALL),
        ("# Its purpose is an input parameter's return value.\ndef g(): pass", ALL),
        ("# Purpose: a\n# Inputs: b\ndef g():\n    'Return it.'", "Return Value(s)"),
        ("# Purpose: a\n# Return Value(s): c\ndef g(): pass", "Input Parameter(s)"),
    ],
)
def test_every_function_needs_a_template_of_its_own(code, headings):
    assert lacking(code) == [f"The comment of g lacks: {headings}."]


def test_functions_that_lack_the_same_are_one_problem():
    assert lacking("def f(): pass\ndef g(): pass") == [
        f"The comment of f, g lacks: {ALL}."
    ]


FORM = "#=====\n# Purpose:{}\n# Input Parameter(s):{}\n# Return Value(s):{}\n#=====\n"
PROMPTS = (
    " (What does the function do?)",
    "\n#   (Each parameter by name and what it represents)",
    " (What gets returned? Possibilities?)",
)


@pytest.mark.parametrize(
    ("texts", "heading"),
    [
        (("", "", ""), "Purpose"),
        (PROMPTS, "Purpose"),
        ((" TODO", " ...", " ???"), "Purpose"),
        ((" (" + "?" * 100_000, "", ""), "Purpose"),
        ((" Adds.", *PROMPTS[1:]), "Input Parameter(s)"),
        ((" Adds.", " x", "\n#\n#------"), "Return Value(s)"),
    ],
)
def test_a_template_that_is_not_filled_in(texts, heading):
    code = FORM.format(*texts) + "def g(x):\n    return x"
    assert lacking(code) == [f"The comment of g says nothing under: {heading}."]


@pytest.mark.parametrize(
    ("texts", "function"),
    [
        (("\n#\n#   Adds.", "\n#   x - a number", "\n#   Returns: x"), "(x): return x"),
        ((f"{PROMPTS[0]} Adds.", " (a number)", " 和"), "(x): return x"),
        ((" Returns: a sum.", " x", " '-'"), "(x): return x"),
        ((" (checks if the game is won?)", " (a board?)", " (X?)"), "(x): return x"),
        ((" Who has won?", " None", " None"), "(x): return x"),
        ((" Prints.", "", ""), "(): print()"),
    ],
)
def test_one_that_is(texts, function):
    assert not lacking(f"{FORM.format(*texts)}def g{function}")
