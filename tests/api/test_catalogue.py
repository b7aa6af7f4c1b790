def test_the_catalogue_has_the_base_games_contents_and_numbers(api):
    catalogue = api.get("/v1/catalogue").ok()

    def base(part, *names):
        entries = [entry for entry in catalogue[part] if not entry["expansion"]]
        return [tuple(entry[name] for name in names) for entry in entries if not entry["challenge"]]

    roles = base("roles", "id", "hand_limit", "actions", "cure_cards")
    assert (len(roles), roles[2], roles[6]) == (7, ("medic", 7, 4, 5), ("scientist", 7, 4, 4))
    assert len(base("event_cards", "id")) == 5
    assert base("diseases", "id", "cubes") == [(c, 24) for c in ("blue", "yellow", "black", "red")]
    assert (base("seats", "min", "max"), base("epidemics", "min", "max")) == ([(2, 4)], [(4, 6)])
    assert catalogue["limits"] == {"stations": 6, "cubes_per_city": 3, "cards_per_draw": 2}
    assert catalogue["tracks"] == {"infection_rates": [2, 2, 2, 3, 3, 4, 4], "losing_outbreak": 8}
