from tests.support.stores import open_service, service

__all__ = ["open_service", "service"]
