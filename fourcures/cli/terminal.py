"""Printing. Names, chat, paths and bots' output stay text, whatever they hold."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import Any, TextIO

import click

from fourcures_engine.messages.printable import printable


def say(text: str, stream: TextIO, **style: Any) -> None:
    encoding = stream.encoding or "utf-8"
    text = printable(text).encode(encoding, errors="replace").decode(encoding)
    click.echo(click.style(text, **style) if style else text, file=stream)


class Failure(click.ClickException):
    """Ends a command with a message, and without a traceback."""

    def __init__(self, cause: object) -> None:
        super().__init__(printable(str(cause)))


@contextmanager
def bots_on_stderr() -> Iterator[None]:
    """Shows bots' faults, logs and `print`s beside the narration rather than in it."""
    logger, handler = logging.getLogger("fourcures"), _Handler()
    level = logger.level
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        logger.removeHandler(handler)
        logger.setLevel(level)


class _Handler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        color = "yellow" if record.levelno >= logging.WARNING else None
        say(record.getMessage(), sys.stderr, fg=color)
