import pytest


@pytest.fixture(scope="module")
def page(chromium):
    with chromium.new_page(viewport={"width": 600, "height": 800}) as page:
        yield page
