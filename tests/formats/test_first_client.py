"""A program written against the first release follows games in which the bots now talk."""

import gzip
import shutil
import sys
from pathlib import Path

from tests.contract.test_generated_clients import run

HERE = Path(__file__).parent


def test_a_client_of_the_first_contract_follows_bots_that_talk(service_url, tmp_path):
    contract = gzip.decompress((HERE / "0.1.0" / "openapi.yaml.gz").read_bytes())
    (tmp_path / "openapi.yaml").write_bytes(contract)
    (tmp_path / "unformatted.yaml").write_text("post_hooks: []")
    shutil.copy(HERE / "first_client.py", tmp_path)
    generate = [sys.executable, "-m", "openapi_python_client", "generate", "--path", "openapi.yaml"]
    options = ["--meta", "none", "--output-path", "client", "--config", "unformatted.yaml"]
    run(tmp_path, *generate, *options)
    heard = run(tmp_path, sys.executable, "first_client.py", service_url)
    assert heard.split() == ["hint", "reason", "signal"]
