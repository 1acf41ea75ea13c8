import subprocess
import uuid

import pytest

from tests.real.servers import program, start_kubernetes, start_moto, start_postgres


@pytest.fixture(scope="session")
def postgres_server():
    with start_postgres() as url:
        yield url


@pytest.fixture
def postgres(postgres_server):
    """The URL of a new, empty database."""
    name = f"test_{uuid.uuid4().hex}"
    subprocess.run([program("psql"), postgres_server, "-qc", f"CREATE DATABASE {name}"], check=True)
    return f"{postgres_server.rpartition('/')[0]}/{name}"


@pytest.fixture(scope="session")
def moto(tmp_path_factory):
    with start_moto(tmp_path_factory.mktemp("moto")) as url:
        yield url


@pytest.fixture(scope="session")
def cluster(tmp_path_factory):
    with start_kubernetes(tmp_path_factory.mktemp("kubernetes")) as cluster:
        yield cluster
