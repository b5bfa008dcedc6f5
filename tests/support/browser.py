"""Real browsers. In Chromium, any console error or request to the network fails the test."""

import os
import shutil
import signal
import threading
import time
from contextlib import contextmanager

import pytest

from support.firefox import FirefoxPage, running_firefox


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    binary = shutil.which("chromium") or shutil.which("google-chrome") or pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=binary)
        yield browser
        browser.close()


@contextmanager
def stalling(browser):
    """Keeps pausing Chromium's main process, as a busy computer does, while its pages run on."""
    if not hasattr(signal, "SIGSTOP"):
        pytest.skip("This system cannot pause a process")
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    [main] = [process["id"] for process in processes if process["type"] == "browser"]
    finished = threading.Event()

    def stall():
        while not finished.wait(0.002):
            os.kill(main, signal.SIGSTOP)
            time.sleep(0.012)
            os.kill(main, signal.SIGCONT)

    thread = threading.Thread(target=stall)
    thread.start()
    try:
        yield
    finally:
        finished.set()
        thread.join()


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def page(browser):
    problems = []
    page = browser.new_page()
    page.on("console", lambda message: message.type == "error" and problems.append(message.text))
    page.on("pageerror", lambda error: problems.append(error))
    page.on("dialog", lambda dialog: problems.append(dialog.message) or dialog.dismiss())
    page.on("request", lambda r: r.url.startswith(("file:", "data:", "blob:")) or problems.append(r.url))
    yield page
    page.close()
    assert problems == []


@pytest.fixture(scope="session")
def firefox():
    with running_firefox() as driver:
        yield driver


@pytest.fixture
def firefox_page(firefox):
    page = FirefoxPage(firefox)
    yield page
    page.close()
    assert page.errors == []


@pytest.fixture(params=["page", "firefox_page"], ids=["chromium", "firefox"])
def each_page(request):
    """Runs a test in both browsers. It may use the methods that `FirefoxPage` has."""
    return request.getfixturevalue(request.param)
