import pytest


@pytest.fixture(scope="session")
def saved(tmp_path_factory):
    """Maps text or bytes to a file that holds them."""
    folder = tmp_path_factory.mktemp("formats")

    def saved(content, name="file"):
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return folder / name

    return saved
