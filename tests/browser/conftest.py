"""Starts the real server, and drives it in Chromium."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import pytest
from playwright.sync_api import TimeoutError as PlaywrightTimeoutError
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=180_000)  # some pages wait for several jobs, on cores that other tests share


@contextmanager
def serving(home, **settings):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    environment = os.environ | {"RELATA_HOME": str(home), "STREAMLIT_SERVER_HEADLESS": "true"} | settings
    with subprocess.Popen(
        [sys.executable, "-m", "relata.app", "serve", "--port", str(port)], env=environment
    ) as server:
        try:
            while server.poll() is None:
                with socket.socket() as client:
                    if client.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            yield f"http://localhost:{port}"
        finally:
            server.terminate()


@pytest.fixture(scope="session")
def browser():
    names = (os.environ.get("RELATA_BROWSER", "chromium"), "chromium-browser", "google-chrome")
    executable = next(filter(None, map(shutil.which, names)), None)
    if not executable:
        pytest.skip("The page tests need Chromium on PATH, or named in RELATA_BROWSER.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable)


@pytest.fixture(scope="session")
def url(browser, built_home):
    with serving(built_home) as address:
        yield address


@pytest.fixture
def page(browser):
    """Fails the test if a traceback shows, or if the page asks any other host for anything."""
    page = browser.new_page(viewport={"width": 1400, "height": 1200})
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    yield page
    assert page.get_by_test_id("stException").all_inner_texts() == []
    assert [address for address in requests if not address.startswith(("http://localhost:", "blob:", "data:"))] == []
    page.close()


def enter(page, label, text):
    box = page.get_by_role("textbox", name=label)
    box.fill(text)
    box.press("Enter")


def upload(page, text, position=0, name="file.csv"):
    file = {"name": name, "mimeType": "text/csv", "buffer": text.encode()}
    page.locator("input[type=file]").nth(position).set_input_files(file)


def settled(page):
    page.get_by_text("Terms on this page").wait_for()
    page.wait_for_timeout(300)  # for a run that a key has just asked for to begin
    page.locator("[data-test-script-state=notRunning]").wait_for()


def go_to(page, group, title):
    page.get_by_role("navigation").get_by_text(group).click()
    page.get_by_role("menuitem", name=title).click()


def pick(page, label, option):
    """On a busy machine the list does not always open, or stay open, at the first click."""
    box, wanted = page.get_by_role("combobox", name=label), page.get_by_role("option", name=option)
    for _ in range(4):
        box.click()
        with suppress(PlaywrightTimeoutError):
            return wanted.click(timeout=10_000)
    pytest.fail(f"{label} never offered {option}")
