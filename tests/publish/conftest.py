import pytest
import sites


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    return sites.published(tmp_path_factory.mktemp("weir"), sites.documents().values())


@pytest.fixture
def visit(page, site):
    """Opens a page of the site from its folder."""
    return lambda address: page.goto(f"{site.as_uri()}/{address}")


@pytest.fixture
def phone(browser):
    size = {"width": 375, "height": 700}
    with browser.new_context(viewport=size, has_touch=True, is_mobile=True) as context:
        tab, errors = context.new_page(), []
        tab.on("pageerror", lambda error: errors.append(error.message))
        yield tab
    assert errors == []
