from fourcures import Client
from fourcures_service.api.routes import BACKEND
from tests.api.positions import PLAIN
from tests.support.api import Api


def finished(api):
    game = api.game(**PLAIN)
    game.post(0, "/abandon").ok()
    return game


def test_a_review_is_made_once_and_tells_its_progress(api_with):
    api = api_with(limits=True, hints_per_minute=1)
    api.game(**PLAIN).post(None, "/reviews").refused(409, "not_over")
    game, reviews = finished(api), api.app.extensions[BACKEND].service.reviews
    for _ in range(2):
        assert game.post(None, "/reviews", wait=0).ok(202) == {"progress": 0}
    game_id = reviews.take()
    reviews.report(game_id, 0.5)
    assert game.post(None, "/reviews", wait=0).ok(202) == {"progress": 0.5}
    review = {"start": 0.9, "turns": [], "mistakes": []}
    reviews.finish(game_id, review)
    assert game.post(None, "/reviews").ok(200) == review
    assert reviews.take() is None
    finished(api).post(None, "/reviews").refused(429, "too_many_hints")


def test_a_review_that_fails_says_so(api_with):
    game = finished(api_with())
    game.api.app.extensions[BACKEND].service.reviews.finish(game.created["id"], None)
    game.post(None, "/reviews").refused(503, "review_failed")


def test_a_worker_finds_a_cure_that_was_thrown_away(service_url):
    hand = ["chicago", "essen", "london", "madrid"]
    position = {
        "seats": [{"role": "scientist", "hand": hand}, {"role": "medic"}],
        "diseases": dict.fromkeys(["red", "yellow", "black"], "cured"),
        "player_deck": [],
    }
    game = Api(service_url).game(position=position)
    game.do(0, "end_actions")
    with Client(service_url) as client:
        review = client.game(game.created["id"]).review()
    assert (review["mistakes"][0]["move"], review["mistakes"][0]["better"]["type"]) == (0, "cure")
    assert game.post(None, "/reviews", wait=0).ok(200) == review
