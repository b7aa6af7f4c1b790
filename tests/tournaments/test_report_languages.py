"""The report reads in each of the five languages."""

import re

import pytest

from fourcures_engine.messages import LANGUAGES
from fourcures_tournaments.report.language import Language
from fourcures_tournaments.report.page import report_html
from fourcures_tournaments.schedule.options import plan_to_json
from fourcures_tournaments.statistics.standings import standings
from fourcures_tournaments.statistics.verdict import as_it_stands
from tests.tournaments.test_standings import Page, tally

# The product, and the links to other languages.
UNTRANSLATED = r"Four Cures|fourcures|SHA-256|EN FR JA NL RU"


def text_of(language, status="finished", **results):
    counted = tally(results, seed="1", players=2)
    manifest = {"version": "1", "options": plan_to_json(counted.plan), "sandbox": True}
    manifest |= {"bots": [{"bot": "α", "sha256": "1"}], "grown": [{"teams": ["α"], "games": 2}]}
    page = report_html(manifest, as_it_stands(standings(counted), status), True, language)
    assert f'<html lang="{language}">' in page
    return Page(
        re.sub(r'<(style|pre)>.*?</\1>|<span lang="en">.*?</span>', "", page, flags=re.S)
    ).text


@pytest.mark.parametrize("status", ["finished", "running", "cancelled"])
def test_no_english_is_left_in_the_russian_report(status):
    text = text_of("ru", status, **{"α": "WFoW", "β": "oWoW", "α+β": "WWWc"})
    assert re.findall(r"[A-Za-z]{2,}|[{}]", re.sub(UNTRANSLATED, "", text)) == []
    assert ("вывода:" in text) == (status == "finished")


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_the_verdict_and_the_figures_are_written_the_readers_way(language):
    words = Language(language)
    text = text_of(language, α="W" * 11 + "o", β="o" * 12)
    assert words.phrase("is_best", team="α") in text
    assert {"fr": "91,7\xa0%", "ja": "91.7%", "nl": "91,7%", "ru": "91,7\xa0%"}[language] in text
    assert "is better" not in text


def test_counts_agree_with_their_nouns():
    russian = [Language("ru").phrase("games", count=count) for count in (1, 3, 5, 11, 21, 1112)]
    assert [text.split(" ")[1] for text in russian] == [
        *("партия", "партии", "партий"),
        *("партий", "партия", "партий"),
    ]
    assert Language("nl").phrase("games", count=1200) == "1.200 spellen"
