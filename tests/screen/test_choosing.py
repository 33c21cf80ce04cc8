import pytest


@pytest.mark.parametrize(
    ("keys", "rules"),
    [
        ("enter", "3×3, 3"),
        ("right enter", "6×6, 4"),
        ("left enter", "15×15, 5"),
        ("down 4 x 9 down 7 enter", "4×9, 7"),
    ],
)
def test_presets_and_a_grid_of_ones_own(play, keys, rules):
    @play()
    async def story(user):
        await user.press(keys)
        await user.sees(f"Noughts and crosses   {rules} in a row")


def test_the_mouse_chooses_who_starts_and_at_what_level(play):
    @play()
    async def story(user):
        for label in ("Gomoku", "medium", "Begin"):
            await user.click(*user.place_of(label))
        await user.sees("Player O, your move")
        assert "15×15" in user.text
        assert "X Medium" in user.text


def test_the_options_fill_the_form(play):
    @play("--k 5 --o hard")
    async def story(user):
        await user.sees("[Gomoku]")
        assert "[hard]" in user.text


def test_a_bad_grid_is_explained_in_plain_text(play):
    @play()
    async def story(user):
        await user.press("down [ b ] enter")
        await user.sees("'[b]' is not a valid size")
        await user.press("up right right down down 9 enter")
        await user.sees("k on a 6x6 grid")
        await user.press("backspace enter")
        await user.sees("Type how many in a row")


def test_escape_goes_back_to_the_game(play):
    @play("--size 3")
    async def story(user):
        await user.press("enter n")
        await user.sees("Gomoku")
        await user.press("escape")
        await user.sees("1. X b2")
