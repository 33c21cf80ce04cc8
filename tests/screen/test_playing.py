import re
import shutil
from pathlib import Path

import pytest
from rich.color import Color, ColorSystem

from helpers import PATIENCE
from naughts._screen import analysis, square, thinking
from naughts._screen.palette import PALETTES, SHADES
from naughts._shared.limit import Limit

NEARLY_WON = "--position XX-/OO-/---"
ENDLESS = "--size gomoku --o computer --think 1e6"


def score(user):
    return re.findall(r"│ ([XO] \w+(?: \d)?|  Draws) +(\d+) │", user.text)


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
        await user.press("a")
        await user.sees("the best move, wins in 3")
        assert re.findall(
            r"(wins|draws) +[│┃]", "\n".join(x[:60] for x in user.lines)
        ) == ["draws", "wins", "draws", "wins", "draws"]
        await user.press("right")
        await user.sees("c2 draws.")
        await user.press("left left enter")
        await user.sees("loses in 2")
        await user.press("a")
        await user.sees("Click a cell")
        assert "loses" not in user.text


def test_the_analysis_of_a_large_grid_has_five_moves_and_deepens(play, monkeypatch):
    def ranking(position, limit, *search):
        rounds.append(limit.seconds)
        return real(position, Limit(0), *search)

    rounds, real = [], analysis.Ranking
    monkeypatch.setattr(analysis, "Ranking", ranking)

    @play("--size 9 --k 5 --moves e5 d4")
    async def story(user):
        await user.press("a")
        await user.sees("the best move, gives X a chance of")
        while "thinking…" in user.text:
            await user.pilot.pause(0.01)
        assert len(re.findall(r"│ [a-i]\d +\d+%", user.text)) == 5
        assert rounds == sorted(set(rounds)) == [*analysis._ROUNDS]


def test_the_analysis_lists_no_move_that_loses_at_once_to_make_up_five(play):
    @play("--size gomoku --moves 'h8 i9 h7 g9 h9'")
    async def story(user):
        await user.press("a")
        await user.sees("│ h10 ")
        await user.sees("│ h6 ")
        assert sorted(re.findall(r"│ ([a-o]\d+) ", user.text)) == ["h10", "h6"]


@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_win_and_a_loss_look_different(play, monkeypatch, no_color):
    monkeypatch.setenv("NO_COLOR", no_color)

    @play("--position XX-/OO-/---")
    async def story(user):
        await user.press("a")
        await user.sees("wins in 1")
        win, loss = (
            user.app.screen.get_style_at(*user.place_of_cell(n)) for n in ("c1", "a3")
        )
        assert win.reverse
        assert not loss.reverse
        assert (win.bgcolor == loss.bgcolor) == bool(no_color)


@pytest.mark.parametrize("system", list(ColorSystem)[:3], ids=str)
def test_colours_stay_apart_on_any_terminal(system):
    def all_differ(*colours):
        return len({c.downgrade(system).get_truecolor() for c in colours}) == len(
            colours
        )

    shades = [s.color if s.reverse else s.bgcolor for s in SHADES.values()]
    assert all(all_differ(s.color, s.bgcolor) for s in SHADES.values())
    for palette in PALETTES.values():
        paper, marks = Color.parse(palette.theme.background), palette.marks
        assert all_differ(paper, *shades)
        inks = [s.color for s in (*marks.values(), palette.cursor, palette.rule)]
        assert all_differ(paper, *inks)
        for side, mark in marks.items():
            assert all_differ(mark.color, palette.last.bgcolor)
            assert all_differ(mark.color, palette.winning[side].bgcolor)


def test_the_screen_answers_while_the_computer_thinks_and_undo_stops_it(play):
    @play(ENDLESS)
    async def story(user):
        await user.mark("h8")
        await user.sees("O (computer) is thinking")
        await user.press("right enter")
        assert user.shown_at("i8") == ">·<"
        assert "It is not your turn yet" in user.text
        await user.press("u")
        await user.sees("Player X, your move")
        assert thinking._THREAD.submit(lambda: "free").result(PATIENCE) == "free"


def test_a_click_on_the_list_goes_to_that_move(play):
    @play("--size 9 --moves a1 b3 c5 d7")
    async def story(user):
        await user.click(*user.place_of("2. O b3"))
        assert (user.shown_at("b3"), user.shown_at("c5")) == ("[O]", "   ")
        await user.click(*user.place_of("4. O d7"))
        assert user.shown_at("d7") == "[O]"


@pytest.mark.parametrize(
    ("size", "keys", "shown"),
    [
        ("gomoku", "h 8 enter A 1 5 space n 1 enter", "3. X n1"),
        ("gomoku", "g 9 9 backspace enter", "1. X g9"),
        ("gomoku", "р 8 enter г", "Player X, your move"),  # noqa: RUF001
        ("gomoku", "Р 8 enter", "1. X h8"),  # noqa: RUF001
        ("gomoku", "g 1 escape 2 space 3 enter", "1. X c2"),
        ("gomoku", "a right", "Best moves"),
        ("gomoku", "h 1 6 enter", "There is no row 16"),
        ("3", "7 enter", "1. X a3"),
        ("3", "d 2 enter", "There is no column d"),
        ("30", "2 comma 2 8 enter", "1. X 2,28"),
    ],
)
def test_a_cell_can_be_typed_on_a_cyrillic_layout_too(
    play, monkeypatch, size, keys, shown
):
    monkeypatch.setattr(square, "WAIT", PATIENCE)

    @play(f"--size {size}")
    async def story(user):
        await user.press(keys)
        await user.sees(shown)
        assert "Cell:" not in user.text


def test_a_seed_repeats_the_machines(play):
    games = []
    for seed in (1, 1, 2):

        @play(f"--size 15 --x random --seed {seed}")
        async def story(user):
            await user.sees("Player O")
            games.append(re.search(r"1\. X \w+", user.text)[0])

    assert games[0] == games[1] != games[2]
    assert games[0] == "1. X a12"  # To start on a move twice would draw another.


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
