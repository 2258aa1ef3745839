"""The [server] table."""

import pytest

from cardbots.agents import ConfigError
from cardbots.server.config import LoadedConfig


def load(folder, table, **flags):
    (folder / "cardbots.toml").write_text(f"[server]\n{table}")
    return LoadedConfig.load(folder / "cardbots.toml", flags)


def test_flags_win_over_the_file_and_keys_may_be_spelt_freely(tmp_path):
    config = load(tmp_path, "port = 1\nHTTP-Port = 2\nmaxBatch = 3\nlog = 'Calls'", port=9).config
    assert (config.port, config.http_port, config.max_batch, config.log) == (9, 2, 3, "calls")


def test_files_are_found_beside_the_config(tmp_path):
    (tmp_path / "tokens").write_text("abc")
    assert load(tmp_path, "token_file = 'tokens'").tokens is not None


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("prot = 1", 'server: unknown key "prot"; the keys are host, port'),
        ("port = 70000", "server.port: must be a whole number from 0 to 65535"),
        ("workers = 0", "server.workers: must be a whole number from 1 to"),
        ("queue = -1", "server.queue: must be a whole number from 0 to"),
        ("max_time_ms = nan", "server.max_time_ms: must be a number from 1 to"),
        ("log = 'loud'", "server.log: must be 'events', 'calls' or 'requests'"),
        ("allowed_origins = ['example.com']", "server.allowed_origins: must list origins"),
        ("allowed_origins = ['https://a.example/play']", "server.allowed_origins: must list"),
        ("tls_cert = 'empty'", "server.tls_key: is required"),
        ("tls_cert = ''\ntls_key = ''", "server.tls_cert: "),
        ("tls_cert = 'empty'\ntls_key = 'absent'", "server.tls_key: "),
        ("tls_cert = 'empty'\ntls_key = 'empty'", "server.tls_cert: must be a PEM certificate"),
        ("token_file = 'absent'", "server.token_file: "),
        ("token_file = 'empty'", "server.token_file: "),
        ("token_file = ''", "server.token_file: "),
        ("token_file = ['secret']", "server.token_file: must be the name of a file"),
    ],
)
def test_a_bad_table_names_the_file_and_the_key(tmp_path, table, message):
    (tmp_path / "empty").write_text("# nothing\n")
    with pytest.raises(ConfigError) as refusal:
        load(tmp_path, table)
    assert str(refusal.value).startswith(f"{tmp_path / 'cardbots.toml'}: {message}")
    assert "secret" not in refusal.value.cause.replace(str(tmp_path), "")


def test_a_bad_flag_is_named_as_a_flag():
    with pytest.raises(ConfigError, match=r"^--http-port: must be"):
        LoadedConfig.load(None, {"http_port": -1})
