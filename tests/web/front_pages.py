"""What the tests of the pages outside a game share."""

from fourcures_engine.messages import LANGUAGES
from tests.web.clipping import clipped_on_any_screen


def choose_language(page, language):
    page.select_option("[name=language]", language)
    page.wait_for_selector(f"html[lang={language}]")


def unfold(page):
    page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")


def assert_nothing_is_clipped(page):
    unfold(page)
    for language in LANGUAGES:
        choose_language(page, language)
        found = clipped_on_any_screen(page)
        assert not found, (language, found)
