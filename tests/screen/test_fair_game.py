"""Even openings, resigning, and the line that is expected."""

import json

import pytest

from naughts import Position
from naughts._match.openings import even_openings
from naughts._screen import settings
from naughts._terminal.move_lists import parse_match

GOMOKU = Position.empty(15, k=5)
# X wins in 5 by a four and then an open four; nothing is quicker.
FOURS = "e8 d8 f8 a1 g8 c1 h7 e1 h6 o15"


def winner_after(*moves):
    return parse_match(" ".join(moves), GOMOKU).position.winner()


def test_an_even_opening_is_remembered_and_serves_the_rematch(play):
    @play("--k 5 --o human")
    async def story(user):
        assert "four marks" not in user.text
        await user.click(*user.place_of("even"))
        await user.sees("from four marks that are about even")
        await user.press("enter")
        start = user.app.playing.match.start
        assert start in even_openings(GOMOKU)
        await user.press("u")
        await user.sees("There is no move to undo")
        await user.press("y s")
        await user.sees("Player X, your move")
        assert user.app.playing.match.position == start
        await user.press("n")
        await user.sees("[even]")


def test_a_grid_with_no_even_openings_offers_none(play):
    settings.remember(opening="even")

    @play()
    async def story(user):
        await user.sees("3×3, 3 in a row.")
        assert "Opening" not in user.text
        await user.press("enter")
        assert user.app.playing.match.position == Position.empty()


def test_settings_with_no_opening_open_whole(state_folder):
    stored = {"size": "6x7 k=4", "X": "3", "O": "human", "theme": "light"}
    state_folder.mkdir(parents=True)
    (state_folder / "settings.json").write_text(json.dumps(stored))
    assert settings.recalled() == stored


def test_resigning_while_the_computer_thinks(play):
    @play("--size gomoku --moves 'h8 a1 o15' --o computer --think 1e6")
    async def story(user):
        await user.sees("is thinking")
        await user.press("y")
        await user.sees("X resigns. O wins!")
        assert "O Computer     1" in user.text
        await user.press("y")
        await user.sees("only during a game")
        await user.press("u")
        await user.sees("is thinking")
        assert "O Computer     0" in user.text
        assert "3. X o15" in user.text


def test_a_resigned_game_is_reviewed_and_tried_again(play):
    @play("--moves 'b2 b1 a1' --x hard")
    async def story(user):
        await user.press("y v")
        await user.sees("2. O b1 is a blunder")
        await user.press("end enter")
        await user.sees("Player O, your move")
        assert "3. X a1" in user.text


def test_a_machine_does_not_resign(play):
    @play("--size gomoku --moves 'h8 a1 o15' --x 1 --o computer --think 1e6")
    async def story(user):
        await user.press("y")
        await user.sees("Only a person can resign")


def test_a_hint_numbers_the_moves_of_its_proof(play):
    @play(f"--size gomoku --moves '{FOURS}'")
    async def story(user):
        await user.press("h")
        line = await user.sees_numbered()
        assert f"Hint: {line[0]} wins in 5." in user.text
        assert (len(line), winner_after(FOURS, *line)) == (5, "X")
        await user.press("enter")
        assert user.numbered() == []


def test_the_analysis_numbers_the_line_of_the_move_under_the_cursor(play):
    @play("--moves 'b2 b1'")
    async def story(user):
        await user.press("a")
        await user.sees("the best move, wins in 5")
        assert user.numbered() == []
        await user.press("h")
        line = await user.sees_numbered()
        assert parse_match(f"b2 b1 {' '.join(line)}", Position.empty()).result == "X"
        await user.mark("b2")  # It is taken, so only the cursor moves.
        assert user.numbered() == []


def test_the_review_numbers_a_missed_win_and_a_loss(play):
    @play("--moves 'b2 b1 b3'")
    async def story(user):
        await user.press("v")
        await user.sees("2. O b1 is a blunder")
        assert (await user.sees_numbered())[0] == "b1"
        await user.press("right")
        await user.sees("which wins in 5")
        assert len(await user.sees_numbered()) == 4  # The first is marked as better.
        await user.press("home")
        assert user.numbered() == []


@pytest.mark.parametrize(
    ("players", "shown"),
    [("--o 1", "5. X c3 is"), ("--x 1", "6. O a1 is"), ("", "8. O b1 is")],
)
def test_the_review_opens_on_the_persons_own_worst_move(play, players, shown):
    """Moves 2 to 8 are blunders. Only 5 and 6 turn a win into a loss; 8 decides."""

    @play(f"--moves 'a3 b3 c1 c2 c3 a1 a2 b1 b2' {players}")
    async def story(user):
        await user.press("v")
        await user.sees(" is ")
        assert shown in user.text


def test_the_review_never_opens_on_the_computers_mistake(play):
    @play("--moves 'b2 b1 a1 c3 a3 c1 a2' --o random")
    async def story(user):
        await user.press("v")
        await user.sees(" is ")
        assert ". X b2 is the best move" in user.text
