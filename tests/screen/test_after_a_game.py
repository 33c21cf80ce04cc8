"""The review, and the list of kept games."""

import re
from pathlib import Path

import pytest

from naughts._match.files import SaveFile
from naughts._match.kept import kept_games

LOST = "--moves 'b2 b1 b3 c3 a1 a2 a3 c2 c1'"  # O's b1 loses, and X's b3 lets it off.


def kept_moves():
    return sorted(SaveFile(game.path).read().moves for game in kept_games())


def test_a_review_marks_the_mistakes_and_steps_through_them(play):
    @play(LOST)
    async def story(user):
        before = [Path(game.path).read_bytes() for game in kept_games()]
        await user.press("v")
        await user.sees("This was the turning point")
        marked = re.findall(r"(\d)\. . .. \?\?", user.text)
        assert marked[:2] == ["2", "3"]
        await user.press("home v")
        await user.sees("2. O b1 is a blunder: it loses in 6.")
        better = re.search(r"Better is (..), which draws", user.text)[1]
        x, y = user.place_of_cell(better)
        assert "better" in user.lines[y - 1][x - 4 : x + 5]
        await user.press("left")
        await user.sees("1. X b2 is the best move: it draws.")
        assert "better" not in user.text
        x, y = user.place_of("▲")
        await user.click(77, y - 1)  # The chart's last column.
        await user.sees("9. X c1 is")
        await user.click(*user.place_of("3. X b3"))
        await user.sees("3. X b3 is a blunder")
        await user.press("escape")
        await user.sees("X wins!")
        assert [Path(game.path).read_bytes() for game in kept_games()] == before


@pytest.mark.parametrize(
    ("x", "keys", "standing"),
    [
        ("human", "home right right", [4]),
        ("hard", "home right right", [4]),
        ("hard", "home right right right", [4, 1, 7]),
        ("hard", "end", [4, 1, 7, 8, 0, 3, 6]),
    ],
)
def test_trying_again_is_a_new_game_and_a_persons_turn(play, x, keys, standing):
    @play(f"{LOST} --x {x}")
    async def story(user):
        await user.press("v")
        await user.sees("turning point")
        await user.press(f"{keys} enter")
        await user.sees("Player O, your move")
        assert "redo" not in user.text
        assert kept_moves() == [standing, [4, 1, 7, 8, 0, 3, 6, 5, 2]]


def test_a_review_need_not_wait_for_the_computer_which_then_goes_on(play):
    @play("--size 9 --k 5 --moves e5 --o computer --think 1e6")
    async def story(user):
        await user.press("v")
        await user.sees("1. X e5 is")
        await user.press("escape")
        await user.sees("is thinking")


def test_with_nothing_to_review_or_open(play):
    @play("--size 3")
    async def story(user):
        await user.press("v o")
        await user.sees("There is no move to review")
        await user.sees("No game has been kept")


def test_any_kept_game_opens_from_the_form_or_from_a_game(play):
    for options in (LOST, "--size 4 --moves d4"):

        @play(options)
        async def leave_one(user):
            await user.sees("Moves")

    @play()
    async def story(user):
        await user.press("o")
        await user.sees("Kept games: 2")
        await user.click(*user.place_of("X won"))
        await user.sees("X wins!")
        await user.press("o enter")
        await user.sees("1. X d4")
        await user.mark("a1")
        await user.press("o enter")  # The game in hand.
        await user.sees("2. O a1")
        await user.mark("a2")
        assert kept_moves() == [[4, 1, 7, 8, 0, 3, 6, 5, 2], [15, 0, 4]]
