"""Events as JSON, for one viewer: only what an event lists as `public` or gives as `screened`."""

from typing import Any, get_type_hints

from ..core.declarations import per_class
from ..core.events import Event
from .forms import writer


def event_to_json(event: Event, viewer: int | None) -> dict[str, Any]:
    """An event ready to encode, with what the viewer may not know left blank."""
    kind: Any = type(event)
    data = {"type": event.shown_as or event.type, **writer(kind, event.public)(event)}
    if screened := event.screened(viewer):
        data |= writer(screened_form(kind))(screened)
    return data


@per_class
def screened_form(kind: type[Event]) -> Any:
    """The `TypedDict` of an event's screened fields, if it has any."""
    return None if kind.screened is Event.screened else get_type_hints(kind.screened)["return"]
