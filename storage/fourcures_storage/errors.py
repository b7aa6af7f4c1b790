"""What reading the store can raise, beside `connection.STORE_ERRORS`."""


class UnknownFormat(Exception):
    """The store holds something that a later version wrote."""
