import pytest
from textual.events import Key, Paste

from naughts._match.files import SaveFile
from naughts._match.kept import kept_games

PLAYOK = "1. h8 i9 2. i7 white\r3. -- g9 1-0\r"  # Terminals paste CR for a new line.


@pytest.mark.parametrize(
    ("options", "keys", "text", "grid", "last"),
    [
        ("", "", PLAYOK, "15×15, 5", "4. O g9"),
        ("", "right", "a1 f6", "6×6, 4", "2. O f6"),
        ("--size '20 k=5'", "", "h8_t20", "20×20, 5", "2. O t20"),
        ("--moves b2 --o 1", "", "a1 b2 c3", "3×3, 3", "3. X c3"),
        ("--moves b2", "v", "h8 i9", "15×15, 5", "2. O i9"),
    ],
)
def test_a_pasted_list_opens_as_a_game(play, options, keys, text, grid, last):
    @play(options)
    async def story(user):
        await user.press(keys)
        await user.paste(text)
        await user.sees(last)
        assert f"Noughts and crosses   {grid} in a row" in user.text
        assert "your move" in user.text


def test_pastes_and_keys_in_quick_succession(play):
    @play()
    async def story(user):
        for event in (Paste("a1"), Paste("h8 i9"), Key("f1", None), Paste("c3 b2")):
            user.app.post_message(event)
        await user.sees("2. O b2")


def test_the_game_that_was_on_show_is_kept(play):
    @play("--moves b2")
    async def story(user):
        await user.paste("a1 c3")
        await user.sees("2. O c3")
        assert sorted(SaveFile(g.path).read().moves for g in kept_games()) == [
            [0, 8],
            [4],
        ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("[b]old", "'b'"), ("h8 h8", "already"), ("h8 z9", "column z"), (" ", "")],
)
def test_what_is_not_a_game_changes_nothing(play, text, cause):
    @play("--moves b2")
    async def story(user):
        await user.paste(text)
        await user.sees(cause)
        assert user.app.playing.match.moves == [4]


def test_a_box_of_the_form_takes_what_is_pasted_in_it(play):
    @play()
    async def story(user):
        await user.press("down")
        await user.paste("7x9")
        await user.sees("7×9, 3 in a row")
        await user.press("q t question_mark")
        await user.sees("'7x9qt?' is not a valid size")


@pytest.mark.parametrize("key", ["question_mark", "f1"])
@pytest.mark.parametrize(
    ("keys", "listed"),
    [
        ("", ["r  Redo", "y  Yield", "t  Change", "q  Quit", "Paste"]),
        ("v", ["v  Next mistake", "home  Go to the start"]),
        ("n", ["o  Open a game", "Begin"]),
        ("o", ["Choose a game", "Go up a page"]),
    ],
)
def test_each_screen_lists_its_keys(play, key, keys, listed):
    @play("--moves b2")
    async def story(user):
        await user.press(keys)
        assert "? Keys" in user.lines[-1]
        screen = user.app.screen
        await user.press(key)
        assert [entry for entry in listed if entry not in user.text] == []
        await user.press("enter")  # It only closes the list.
        assert "Paste" not in user.text
        assert (user.app.screen, user.app.playing.match.moves) == (screen, [4])


def test_a_click_closes_the_list_and_marks_nothing(play):
    @play("--size 3")
    async def story(user):
        place = user.place_of_cell("b2")
        await user.press("f1")
        await user.click(*place)
        await user.sees("Player X, your move")
        assert user.app.playing.match.moves == []
