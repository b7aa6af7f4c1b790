"""Loaded by the schemathesis process."""

import json
import os

import schemathesis

# These operations have rules that JSON Schema cannot state, such as "no role twice".
_WITH_FURTHER_RULES = {
    *("create_game", "import_record", "fork_game", "assign_seat", "get_game", "start_tournament"),
    *("register_entrant", "exchange_decisions"),
}


@schemathesis.check
def what_the_contract_allows_is_not_malformed(ctx, response, case):
    """`positive_data_acceptance`, less the 422s that depend on the state of a game."""
    if case.meta and case.meta.generation.mode.is_positive and response.status_code in (400, 422):
        code = response.json()["code"]
        about_state = code in ("no_such_version", "idempotency_key_reused", "bad_idempotency_key")
        operation = case.operation.definition.raw["operationId"]
        if "wait: expected seconds, a number from 0 to 1," in response.json()["detail"]:
            return  # This service's limit is lowered, so that no request waits long.
        assert about_state or (code == "malformed" and operation in _WITH_FURTHER_RULES), code


@schemathesis.hook
def before_call(ctx, case, kwargs):
    """No generator could guess an invitation or an entrant's token."""
    is_entry = case.operation.definition.raw["operationId"] == "enter_competition"
    if is_entry and "REAL_ENTRY" in os.environ and case.meta.generation.mode.is_positive:
        case.body = json.loads(os.environ["REAL_ENTRY"])
