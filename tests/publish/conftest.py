import large_site as large
import pytest
import sites

from rulebinder.publish import offline

PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    return sites.published(tmp_path_factory.mktemp("weir"), sites.documents().values())


@pytest.fixture
def visit(page, site):
    """Opens a page of the site from its folder."""
    return lambda address: page.goto(f"{site.as_uri()}/{address}")


@pytest.fixture(scope="session")
def large_site(tmp_path_factory):
    """Too large, it is told, to be saved whole."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(offline, "WHOLE_ARCHIVE_BYTES", 0)
        return sites.published(tmp_path_factory.mktemp("large"), large.documents())


@pytest.fixture
def phone(browser):
    with browser.new_context(**PHONE) as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error.message))
        yield page
    assert errors == []


@pytest.fixture(scope="module")
def _shared_phone(browser):
    with browser.new_context(**PHONE, service_workers="block") as context:
        yield context.new_page()


@pytest.fixture
def tab(_shared_phone):
    """A phone that saves nothing, and that a module shares, because a new one is slow to start."""
    yield _shared_phone
    assert _shared_phone.page_errors() == []
