"""The hooks of one variant's content: a tuple for each, empty where nothing overrides it."""

from collections.abc import Callable, Sequence
from typing import Concatenate, ParamSpec, TypeVar

from .content import Content

P = ParamSpec("P")
R = TypeVar("R")


class Hooks:
    def __init__(self, content: Sequence[Content]) -> None:
        def overriding(hook: Callable[Concatenate[Content, P], R]) -> tuple[Callable[P, R], ...]:
            methods = [getattr(piece, hook.__name__) for piece in content]
            return tuple(method for method in methods if method.__func__ is not hook)

        self.faults = overriding(Content.faults)
        self.finish_deal = overriding(Content.finish_deal)
        self.on_start = overriding(Content.on_start)
        self.show = overriding(Content.show)
        self.sample = overriding(Content.sample)
        self.on_turn_start = overriding(Content.on_turn_start)
        self.after_move = overriding(Content.after_move)
        self.cure_price = overriding(Content.cure_price)
        self.on_infection_card = overriding(Content.on_infection_card)
        self.could_show_secret = overriding(Content.could_show_secret)
