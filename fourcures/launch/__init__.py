"""Starts and watches the processes of a service: Redis, the API and the workers."""
