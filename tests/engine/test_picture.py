"""A view as a picture."""

from io import BytesIO
from xml.etree import ElementTree

import pytest
from fontTools.ttLib import TTFont
from PIL import Image, ImageColor

from fourcures import Game
from fourcures_engine.core.picture import marks
from fourcures_engine.messages import LANGUAGES, catalog
from fourcures_engine.play.undealt import undealt
from fourcures_engine.play.viewing import view
from tests.support.variants import VARIANTS, playout


@pytest.mark.parametrize("variant", VARIANTS[::3])
def test_a_games_pictures_have_one_size_and_no_letter_that_the_font_lacks(variant):
    letters = set(map(chr, TTFont(marks.FOLDER / "letters.ttf").getBestCmap()))
    options, steps = playout(variant, "picture")
    views = [undealt(options, None), *(view(state, 0) for state, _ in steps[::-9])]
    roots = [ElementTree.fromstring(v.svg(LANGUAGES[n % 5])) for n, v in enumerate(views)]
    assert len({root.get("viewBox") for root in roots}) == 1
    drawn = {letter for root in roots for letter in "".join(root.itertext())}
    for language in LANGUAGES:
        for section in ("cities", "cards", "roles", "phases", "challenges"):
            drawn |= set("".join(catalog(language)[section].values()))
    assert drawn <= letters, "run tools/make_font.py"


def test_cubes_and_their_number_stand_on_their_city():
    seats = [{"role": "medic"}, {"role": "scientist"}]
    seen = Game(position={"seats": seats, "cubes": {"lima": {"yellow": 1, "red": 2}}}).view()
    x, y = 260, 544
    image = Image.open(BytesIO(seen.png())).convert("RGB")
    assert image.getpixel((x - 12, y + 9)) == ImageColor.getrgb(marks.HUES["yellow"])
    assert image.getpixel((x + 26, y - 12)) == ImageColor.getrgb(marks.HUES["red"])
    texts = ElementTree.fromstring(seen._repr_svg_()).findall(".//{*}text[@y='468']")
    assert [(text.get("x"), text.text) for text in texts] == [("250", "1"), ("276", "2")]


def test_a_hidden_rival_leaves_no_trace():
    def pictured(city, card, viewer):
        rival = {"role": "bio_terrorist", "city": city, "hand": [card]}
        position = {"seats": [{"role": "medic"}, {"role": "scientist"}, rival]}
        options = {"expansions": ["on_the_brink"], "challenges": ["bio_terrorist"], "seed": 1}
        return Game(position=position, **options).view(viewer).svg()

    for viewer in (0, None, 2):
        is_same = pictured("lima", "paris", viewer) == pictured("cairo", "osaka", viewer)
        assert is_same == (viewer != 2)
