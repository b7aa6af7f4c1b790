import json
import re
from pathlib import Path

import jsonschema_rs
import pytest
import schemathesis
import yaml

from fourcures_engine.core.commands import COMMAND_TYPES
from fourcures_engine.core.events import EVENT_TYPES
from fourcures_service.api.contract import contract_as_yaml
from fourcures_table.events import TABLE_EVENT_TYPES
from tests.support.api import Api
from tests.support.contract import assert_fits, contract, operations, resolved

ROOT = Path(__file__).parents[2]
SCHEMAS = contract()["components"]["schemas"]
each_operation = pytest.mark.parametrize(
    "operation", [operation for *_, operation in operations()], ids=lambda op: op["operationId"]
)


def examples_of(media):
    named = [resolved(example)["value"] for example in media.get("examples", {}).values()]
    return named + ([media["example"]] if "example" in media else [])


def test_the_file_is_not_stale():
    written = (ROOT / "openapi.yaml").read_text("utf-8")
    is_current = written == contract_as_yaml()
    assert is_current, "openapi.yaml is stale: run `make contract`"
    assert yaml.safe_load(written) == contract()


def test_it_is_valid_openapi():
    schemathesis.openapi.from_dict(contract()).validate()
    ids = [operation["operationId"] for *_, operation in operations()]
    assert len(ids) == len(set(ids))


def test_it_is_served_and_covers_every_route_of_the_api(settings):
    with Api.in_process(settings) as api:
        assert api.app.test_client().get("/openapi.json").json == contract()
        served = {
            (method, re.sub(r"<(?:int:)?(\w+)>", r"{\1}", rule.rule))
            for rule in api.app.url_map.iter_rules()
            for method in rule.methods - {"HEAD", "OPTIONS"}
            if rule.rule.startswith("/v1/")
        }
    assert served <= {(method, path) for method, path, _ in operations()}


def test_the_docs_page_needs_no_other_host(settings):
    with Api.in_process(settings) as api:
        client = api.app.test_client()
        page = client.get("/docs")
        assert page.status_code == 200
        assert '"validatorUrl": null' in page.text
        files = re.findall(r'(?:src|href)="([^"]+)"', page.text)
        assert files
        for file in files:
            with client.get(file) as reply:
                assert (file[:6], reply.status_code) == ("/docs/", 200)


@each_operation
def test_an_operation_is_described_with_its_errors(operation):
    assert operation["summary"] != operation["description"]
    assert all(parameter["description"] for parameter in operation.get("parameters", ()))
    for status, response in operation["responses"].items():
        assert resolved(response)["description"]
        if not status.startswith("2"):
            assert list(resolved(response)["content"]) == ["application/problem+json"]
    assert "default" in operation["responses"]


@each_operation
def test_every_body_has_examples_that_fit(operation):
    for body in [operation.get("requestBody", {}), *map(resolved, operation["responses"].values())]:
        for media in body.get("content", {}).values():
            assert examples_of(media)
            for example in examples_of(media):
                assert_fits(example, media["schema"])


@pytest.mark.parametrize(
    ("name", "types"), [("Command", COMMAND_TYPES), ("Event", EVENT_TYPES | TABLE_EVENT_TYPES)]
)
def test_a_union_is_discriminated_and_whole(name, types):
    mapping = SCHEMAS[name]["discriminator"]["mapping"]
    assert mapping.keys() == {getattr(kind, "shown_as", None) or n for n, kind in types.items()}
    assert [member["$ref"] for member in SCHEMAS[name]["oneOf"]] == list(mapping.values())
    for kind, reference in mapping.items():
        member = resolved({"$ref": reference})
        assert member["properties"]["type"]["enum"] == [kind]
        assert "type" in member["required"]


def test_the_games_vocabularies_are_named_once():
    text = json.dumps(SCHEMAS["View"]) + json.dumps(SCHEMAS["Options"])
    assert '"enum"' not in text


def test_the_docs_say_which_enums_will_grow():
    page = (ROOT / "docs" / "api.md").read_text("utf-8")
    for grows, label in ((True, "Will grow"), (False, "Final")):
        (row,) = re.findall(rf"^\| {label} \|(.*)$", page, re.MULTILINE)
        named = {name for name, schema in SCHEMAS.items() if schema.get("x-grows") is grows}
        assert set(re.findall(r"`(\w+)`", row)) == named


@pytest.mark.parametrize("change", [{"token": 1}, {"undescribed": 1}])
def test_the_tests_own_check_can_fail(change):
    assert_fits({"seat": 0, "token": "t"}, "TakenSeat")
    with pytest.raises(jsonschema_rs.ValidationError):
        assert_fits({"seat": 0, "token": "t"} | change, "TakenSeat")
