"""The baseline: a Flask route that does one Lua append, and nothing else."""

import os

import redis
from flask import Flask, request

app = Flask(__name__)
append = redis.Redis.from_url(os.environ["FOURCURES_REDIS"]).register_script("""
local version = redis.call('XLEN', KEYS[1]) + 1
redis.call('XADD', KEYS[1], version .. '-0', 'command', ARGV[1])
return version
""")


@app.post("/v1/games/<game_id>/commands")
def command(game_id: str) -> dict:
    return {"version": append([f"bare:{game_id}"], [request.get_data()])}


@app.get("/healthz")
def health() -> dict:
    return {}
