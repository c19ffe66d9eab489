"""Boards from pictures, in each form that Python holds them in."""

import io
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw

import unlit

BOARD = [[1, 1, 0, 0], [1, 0, 0, 0], [0, 0, 0, 1]]


def painted(rows: list[list[int]] = BOARD) -> Image.Image:
    image = Image.new("RGB", (60 + 50 * len(rows[0]), 60 + 50 * len(rows)), "black")
    for y, row in enumerate(rows):
        for x, state in enumerate(row):
            box = (33 + 50 * x, 33 + 50 * y, 76 + 50 * x, 76 + 50 * y)
            ImageDraw.Draw(image).rectangle(box, ["#333", "gold", "white"][state])
    return image


def encoded(image: Image.Image, kind: str, **options: object) -> bytes:
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def test_each_form_gives_the_board(tmp_path: Path) -> None:
    image, path = painted(), tmp_path / "shot.png"
    image.save(path)
    files = [encoded(image, kind) for kind in ("PNG", "JPEG", "GIF", "WEBP")]
    arrays = [np.asfortranarray(image), np.asarray(image.convert("RGBA"))]
    for picture in [path, image, image.convert("P"), *files, *arrays]:
        assert unlit.solve(picture).board == BOARD
    assert unlit.read_picture(str(path)).board == BOARD
    assert unlit.check(path, unlit.solve(BOARD))


def test_a_photo_is_turned_upright() -> None:
    exif = Image.Exif()
    exif[0x0112] = 6
    for kind in ("JPEG", "WEBP"):
        file = encoded(painted().rotate(90, expand=True), kind, exif=exif)
        opened = Image.open(io.BytesIO(file))
        assert unlit.read_picture(file).board == unlit.read_picture(opened).board == BOARD


def test_a_reading_places_the_cells_and_marks_the_presses() -> None:
    reading = unlit.read_picture(painted())
    assert (str(reading), reading.doubts) == ("a board of 3x4 with 4 lit (yellow)", [])
    assert reading.centres[5] == pytest.approx((105, 105), abs=1)
    assert min(reading.confidences) > 0.9
    answer = unlit.solve(reading)
    changed = (np.asarray(Image.open(io.BytesIO(answer.to_png(reading)))) != np.asarray(painted())).any(2)
    cells = changed[30:-30, 30:-30].reshape(3, 50, 4, 50).any(axis=(1, 3))
    assert cells.astype(int).tolist() == answer.press_grid
    with pytest.raises(unlit.InputError, match="another shape"):
        unlit.solve("XX/XX").to_png(reading)


def test_options_guide_the_reading() -> None:
    assert unlit.read_picture(painted(), invert=True).board[0] == [0, 0, 1, 1]
    corners = [(55, 55), (155, 55), (155, 155), (55, 155)]
    assert unlit.read_picture(painted(), corners=corners).board == [row[:3] for row in BOARD]
    three = painted([[0, 1, 2], [2, 2, 1], [0, 0, 1]])
    assert unlit.read_picture(three, states=3, looks=[0, 2, 1]).board[0] == [0, 2, 1]
    assert unlit.read_picture(three, symbols="1,2,3").board[0] == [1, 2, 3]
    reading = unlit.read_picture(three, looks="white,grey,yellow")
    assert (reading.board[0], reading.doubts) == ([1, 2, 0], [])
    assert reading.looks == {"grey": 1, "yellow": 2, "white": 0}
    assert unlit.solve(reading).presses == unlit.solve(reading.board, states=3).presses != []


def test_a_doubtful_picture_is_answered_only_as_a_reading() -> None:
    dark = painted([[0] * 3] * 3)
    with pytest.raises(unlit.InputError, match=r"unsure of the state.*read_picture"):
        unlit.solve(dark)
    reading = unlit.read_picture(dark)
    assert reading.doubts == ["unsure of the state, as all the cells are grey"]
    assert unlit.solve(reading).cost == 0


def test_deep_grey_is_scaled_and_not_clipped() -> None:
    deep = Image.fromarray(np.asarray(painted().convert("L")).astype(np.uint16) * 257)
    assert unlit.read_picture(deep).board == unlit.read_picture(encoded(deep, "PNG")).board == BOARD


def test_errors_name_their_cause() -> None:
    for picture, words in [
        (Image.new("RGB", (99, 99)), "no board"),
        (encoded(painted(), "PNG")[:200], "damaged"),
        (encoded(painted(), "BMP"), "save it as PNG or JPEG"),
        (np.zeros((99, 99, 3)), "uint8"),
        ("shot.png", "pathlib.Path"),
    ]:
        with pytest.raises(unlit.InputError, match=words):
            unlit.solve(picture)
    with pytest.raises(unlit.InputError, match="a board of 3x4, but the rules are for 5x5"):
        unlit.solve(painted(), game="classic")
    with pytest.raises(unlit.RulesError, match="a different state"):
        unlit.read_picture(painted(), looks=[1, 1])
