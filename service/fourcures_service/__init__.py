"""The HTTP service and its event store. Internal: users import from `fourcures`."""
