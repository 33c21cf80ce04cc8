import pytest

from naughts._screen import settings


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
        for label in ("Gomoku", " 3   4"):
            await user.click(*user.place_of(label))
        _, y = user.place_of("[computer]")
        await user.click(user.lines[y].index("human"), y)
        await user.click(*user.place_of("Begin"))
        await user.sees("Player O, your move")
        assert "15×15" in user.text
        assert "X Level 3" in user.text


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


def test_it_opens_against_the_computer_and_then_as_it_was_left(play):
    @play()
    async def first(user):
        await user.sees("X is a person")
        await user.sees("O plays at full strength")
        await user.press("t right down down down down right right enter")
        await user.sees("O Level 2")

    @play()
    async def second(user):
        await user.sees("O plays at level 2 of 10")
        assert "[6×6 k=4]" in user.text
        assert user.app.screen.get_style_at(0, 0).bgcolor.name == "#ffffff"

    @play("--o human")
    async def with_options(user):
        await user.sees("O is a person")

    @play("--size 3")
    async def with_no_form(user):
        await user.sees("O Player 2")


@pytest.mark.parametrize(
    "stored",
    ["", "[]", '{"size": "99", "X": "human", "O": "3", "theme": "dark"}',
     '{"size": "4", "X": "human", "O": "11", "theme": "dark"}'],
)  # fmt: skip
def test_damaged_settings_are_passed_over(state_folder, stored):
    usual = settings.recalled()
    state_folder.mkdir(parents=True)
    (state_folder / "settings.json").write_text(stored)
    assert settings.recalled() == usual
