"""A reply of an earlier release, with the changes that CHANGELOG.md has announced since."""

from operator import itemgetter


def as_of_today(asked, replies):
    """`replies` are all of that release's, since a view's `moves` did not always count signals."""
    reply = changed(asked["reply"])
    game, _, query = asked["path"].partition("?")
    related = {each["path"].removeprefix(game): each["reply"] for each in replies}
    if "version" in reply and (apart := related.get("/record", {}).get("said")):
        if query:
            events = related["/events?after=0"]["events"]
            assert len(events) >= reply["version"]
            apart = [event for event in events[: reply["version"]] if "signal" in event]
        reply["moves"] += len(apart)
    if game.startswith("/v1/games/") and game.endswith("/record"):
        reply["format"] = 2
        if reply["options"].get("talk") == "free":  # Now always the default, and so left out.
            del reply["options"]["talk"]
    return reply


def changed(then):
    if isinstance(then, list):
        return [*map(changed, then)]
    if not isinstance(then, dict):
        return then
    now = {name: changed(value) for name, value in then.items()}
    for twin in [name for name in now if name.startswith("full_")]:
        plain = "cities" if now.get("type") == "intensified" else twin.removeprefix("full_")
        if (cards := now.pop(twin)) is not None:
            now[plain] = cards
    if "hand_size" in now and now.pop("hidden", False):
        now["city"] = None
    if "said" in now:
        placed = [(signal.pop("before"), signal) for signal in now.pop("said")]
        in_order = sorted([*placed, *enumerate(now["moves"])], key=itemgetter(0))
        now["moves"] = [move for _, move in in_order]
    match now.get("type"), now.get("kind"):
        case "arrange_cards", _:
            now["type"] = "arrange"
        case "chat_said", None if "signal" in now:
            now["type"] = "signal_given"
        case "chat_said", "reason":
            now["type"] = "reason_given"
            del now["kind"]
        case "chat_said", "hint":
            now["type"] = "hint_taken"
            del now["kind"], now["text"], now["message"]
    return now
