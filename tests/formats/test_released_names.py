"""Whatever a release offered is still there. A release's `names.txt` never changes."""

import dataclasses
import inspect
from importlib import import_module
from pathlib import Path

import click
import pytest
import yaml

import fourcures
from fourcures.cli import main

HERE = Path(__file__).parent
CLASSES = {
    "fourcures": ("Game", "Client", "Bot", "View", "ApiError", "Refusal", "Malformed"),
    "fourcures.client": ("RemoteGame", "TableView"),
}


def parameters(name, function):
    """A line for each, with its place and its default, so that optional ones may be added."""
    listed = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    for place, p in enumerate(listed):
        default = "" if p.default is p.empty else f"={p.default!r}"
        if p.kind in (p.VAR_KEYWORD, p.VAR_POSITIONAL):
            yield f"{name}({'**' if p.kind is p.VAR_KEYWORD else '*'})"
        else:
            yield f"{name}({'*' if p.kind is p.KEYWORD_ONLY else place}: {p.name}{default})"
    required = [
        p.name
        for p in listed
        if p.default is p.empty and p.kind not in (p.VAR_KEYWORD, p.VAR_POSITIONAL)
    ]
    yield f"{name} needs ({', '.join(required)})"


def class_names(kind):
    name = kind.__name__
    if dataclasses.is_dataclass(kind):
        yield from (f"{name}.{field.name}" for field in dataclasses.fields(kind))
    elif "__init__" in vars(kind) and kind is not fourcures.client.RemoteGame:
        yield from parameters(name, kind)
    for member in dir(kind):
        if member.startswith("_") or hasattr(Exception, member):
            continue
        if inspect.isroutine(value := getattr(kind, member)):
            yield from parameters(f"{name}.{member}", value)
        else:
            yield f"{name}.{member}"


def python_names():
    for module, classes in CLASSES.items():
        package = import_module(module)
        yield from (f"{module}.{name}" for name in package.__all__ if hasattr(package, name))
        for name in classes:
            yield from class_names(getattr(package, name))
    yield from parameters("play", fourcures.play)
    for name, value in vars(fourcures.commands).items():
        if not name.startswith("_"):
            yield f"commands.{name}"
        if isinstance(value, type) and issubclass(value, fourcures.Command):
            yield f"commands.{name} is {getattr(value, 'type', 'abstract')}"
            yield from parameters(f"commands.{name}", value)


def attributes():
    """What only an instance shows."""
    view = fourcures.Game(seed=1).view(0)
    with fourcures.Client("http://127.0.0.1") as client:
        remote = client.game("a" * 24)
    instances = {
        "view.seats[]": view.seats[0],
        "view.player_piles[]": view.player_piles[0],
        "view.options": view.options,
        "BOARD": fourcures.BOARD,
        "BOARD.cities[]": fourcures.BOARD.cities["lima"],
        "RemoteGame": remote,
        "ApiError": fourcures.ApiError(409, {"code": "game_over", "detail": ""}),
        "Refusal": fourcures.Refusal("game_over"),
        "Malformed": fourcures.Malformed([]),
    }
    for name, instance in instances.items():
        members = set(dir(instance)).difference(dir(Exception))
        public = (member for member in members if not member.startswith("_"))
        yield from (f"{name}.{m}" for m in public if not callable(getattr(instance, m)))


def command_line_names():
    context = click.Context(main)
    commands = {
        f"$ {name}": main.get_command(context, name) for name in main.list_commands(context)
    }
    for name, command in {"$": main, **commands}.items():
        yield name
        arguments = [p for p in command.params if isinstance(p, click.Argument)]
        for place, argument in enumerate(arguments):
            yield f"{name} argument {place}{'...' if argument.nargs < 0 else ''}"
        for option in command.params:
            if isinstance(option, click.Option):
                for flag in (*option.opts, *option.secondary_opts):
                    yield f"{name} {flag}{'' if option.is_flag else ' VALUE'}"


def routes(contract):
    """The contract's tests hold it equal to what is served."""
    for path, operations in yaml.load(contract.read_text("utf-8"), yaml.CSafeLoader)[
        "paths"
    ].items():
        for method, operation in operations.items():
            if method != "parameters":
                yield f"{method.upper()} {path} is {operation['operationId']}"
                for p in [*operations.get("parameters", ()), *operation.get("parameters", ())]:
                    yield f"{method.upper()} {path} {p['in']} {p['name']}"


def offered(contract):
    return {*python_names(), *attributes(), *command_line_names(), *routes(contract)}


@pytest.mark.parametrize("names", sorted(HERE.glob("*/names.txt")), ids=lambda p: p.parent.name)
def test_every_released_name_is_still_offered(names):
    released = set(names.read_text("utf-8").splitlines())
    assert sorted(released - offered(HERE.parents[1] / "openapi.yaml")) == []
