import re
import shutil
from pathlib import Path

import psutil
import pytest

from helpers import wait_until

NEARLY_WON = "--position XX-/OO-/---"
ENDLESS = "--size gomoku --o computer --think 1e6"


def score(user):
    return re.findall(r"│ ([XO] \w+(?: \d)?|  Draws) +(\d+) │", user.text)


def thinkers():
    children = psutil.Process().children()
    return [c for c in children if "thinker.py" in " ".join(c.cmdline())]


def test_keys_move_the_cursor_and_stop_at_the_edge(play):
    @play("--size 3")
    async def story(user):
        await user.press("up up left enter enter")
        await user.sees("a1 is already taken by X")
        await user.press("right right right down space")
        assert "1. X a1" in user.text
        assert "2. O c2" in user.text


@pytest.mark.parametrize("side", [3, 4, 6, 9, 19])
def test_a_click_marks_the_cell_under_it_at_every_scale(play, side):
    @play(f"--size {side}")
    async def story(user):
        corner = f"{chr(ord('a') + side - 1)}{side}"
        await user.mark(f"a2 {corner}")
        await user.click(*user.place_of(" a  "))  # A label is no cell.
        assert re.findall(r"\d\. (. \w+)", user.text) == ["X a2", f"O {corner}"]


@pytest.mark.parametrize("no_color", ["", "1"])
def test_gomoku_fits_and_marks_the_last_move_and_the_line(play, monkeypatch, no_color):
    monkeypatch.setenv("NO_COLOR", no_color)

    @play("--size gomoku")
    async def story(user):
        await user.mark("a1 o15 b2 o1 c3 a15 e5 h1 d4")
        await user.press("down")
        shown = [user.shown_at(name) for name in ("a1", "d4", "e5", "o15", "d5")]
        assert shown == ["*X*", "[X]", "*X*", " O ", ">·<"]
        assert "X wins!" in user.text
        style = user.app.screen.get_style_at(*user.place_of_cell("o15"))
        assert style.color.is_default == bool(no_color)


@pytest.mark.slow
def test_a_large_grid_scrolls_under_its_labels_at_any_size(play):
    @play("--size 26x26")
    async def story(user):
        await user.press("right " * 13 + "down " * 13)
        for size in [(1, 1), (200, 60), (20, 7), (80, 24)]:
            await user.pilot.resize_terminal(*size)
            await user.pilot.pause()
        await user.sees(">·<")
        x, y = user.place_of(">·<")
        assert (user.lines[1][x + 1], user.lines[y][:2]) == ("z", "26")
        await user.click(x - 3, y - 2)
        assert "1. X y24" in user.text


def test_the_score_follows_the_players_through_a_rematch(play):
    @play(NEARLY_WON)
    async def story(user):
        await user.press("s")
        await user.sees("A rematch comes after the end")
        await user.mark("c1")
        await user.press("u r u r")  # One game counts once.
        assert score(user) == [
            ("X Player 1", "1"),
            ("O Player 2", "0"),
            ("  Draws", "0"),
        ]
        await user.press("s")
        await user.mark("a1 b1 c1 b2 a2 c2 b3 a3 c3")
        assert "It's a draw" in user.text
        assert score(user) == [
            ("X Player 2", "0"),
            ("O Player 1", "1"),
            ("  Draws", "1"),
        ]


def test_after_a_rematch_the_machine_starts(play):
    @play(f"{NEARLY_WON} --o easy")
    async def story(user):
        await user.mark("c1")
        await user.press("s")
        await user.sees("Player O, your move")
        assert score(user)[:2] == [("X Easy", "0"), ("O You", "1")]


def test_undo_goes_back_a_turn_in_play_and_a_move_after_the_end(play):
    @play("--position X--/-O-/--- --o medium")
    async def story(user):
        await user.mark("b1")
        await user.sees("4. O c1")
        await user.press("u")
        assert "›" not in user.text
        await user.press("u")
        await user.sees("There is no move to undo")
        await user.press("r")
        await user.mark("c3")
        await user.sees("O wins!")
        await user.press("u")
        await user.sees("O (medium) is waiting")
        await user.press("u u")
        assert re.search(r"› +3\. X b1", user.text)
        await user.press("enter")
        await user.sees("Player X, your move")
        assert "5. X" not in user.text


def test_a_hint_puts_the_cursor_on_its_cell(play):
    @play(NEARLY_WON)
    async def story(user):
        await user.press("h")
        await user.sees("Hint: c1 wins in 1.")
        assert "?" in user.shown_at("c1")
        await user.press("enter")
        await user.sees("X wins!")


def test_the_analysis_lies_over_the_grid_and_follows_the_game(play):
    @play("--position XO-/-X-/--O")
    async def story(user):
        await user.press("a left")
        await user.sees(
            "a2: X wins 67% of random games; X wins with perfect play, in 3"
        )
        assert re.findall(r"(\d+)% +[│┃]", user.text) == ["50", "67", "58", "75", "33"]
        await user.press("enter")
        await user.sees("L2")
        await user.press("a")
        assert "%" not in user.text


def test_the_screen_answers_while_the_computer_thinks_and_undo_stops_it(play):
    @play(ENDLESS)
    async def story(user):
        await user.mark("h8")
        await user.sees("O (computer) is thinking")
        wait_until(thinkers)
        await user.press("right enter")
        assert user.shown_at("i8") == ">·<"
        await user.press("u")
        await user.sees("Player X, your move")
        assert not thinkers()


def test_a_thinker_that_dies_can_be_asked_again(play):
    @play(ENDLESS)
    async def story(user):
        await user.mark("h8")
        wait_until(thinkers)
        thinkers()[0].kill()
        await user.sees("The computer failed")
        await user.press("enter")
        await user.sees("is thinking")


def test_a_seed_repeats_the_machines(play):
    games = []
    for seed in (1, 1, 2):

        @play(f"--size 15 --x random --seed {seed}")
        async def story(user):
            await user.sees("Player O")
            games.append(re.search(r"1\. X \w+", user.text)[0])

    assert games[0] == games[1] != games[2]


def test_a_resumed_game_has_its_history_and_goes_on_saving(play, tmp_path):
    stored = Path(__file__).parents[1] / "stored/save-version-1.json"
    path = Path(shutil.copy(stored, tmp_path))

    @play(f"--resume '{path}'")
    async def story(user):
        assert re.search(r"› +3\. X b1", user.text)
        await user.press("r")
        assert '"moves": [5, 1, 6, 2]' in path.read_text()


def test_a_failure_to_save_is_shown_once(play, tmp_path):
    @play(f"--size 3 --save '{tmp_path}/[/b]/game'")
    async def story(user):
        await user.sees("cannot be saved")
        await user.press("enter up enter")
        assert user.text.count("cannot be saved") <= 1
        assert "2. O b1" in user.text
