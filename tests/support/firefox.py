"""An ordinary Firefox, driven by Selenium, since Playwright needs a build of its own or a newer one than Debian's."""

import os
import shutil
from contextlib import contextmanager

import pytest

# The pages are files, so Firefox needs no network: updates, telemetry and remote settings are off.
_QUIET = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "browser.search.update": False,
    "browser.topsites.contile.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.blocklist.enabled": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "telemetry.fog.test.localhost_port": -1,
    "toolkit.telemetry.server": "",
    "toolkit.telemetry.unified": False,
}
_WATCH = "window.errors = []; addEventListener('error', (event) => errors.push(event.message))"


@contextmanager
def running_firefox():
    from selenium.webdriver import Firefox, FirefoxOptions, FirefoxService

    options = FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox") or pytest.skip("No Firefox")
    options.add_argument("--headless")
    for name, value in _QUIET.items():
        options.set_preference(name, value)
    # Given no driver, Selenium would download one. Without the variable, Firefox keeps its own settings server.
    geckodriver = shutil.which("geckodriver") or pytest.skip("geckodriver is not installed")
    with Firefox(
        options, FirefoxService(geckodriver, env=os.environ | {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"})
    ) as driver:
        driver.set_window_size(1280, 800)
        yield driver


class FirefoxPage:
    """The methods of Playwright's `Page` that tests use in both browsers. It gathers the errors after each load."""

    def __init__(self, driver):
        self._driver = driver
        self.errors = []

    def close(self):
        self.errors += self._driver.execute_script("return window.errors ?? []")
        self._driver.get("about:blank")

    def goto(self, url):
        self.close()
        self._driver.get(url)
        self._driver.execute_script(_WATCH)

    def go_back(self):
        self._driver.back()

    def evaluate(self, function, arg=None):
        return self._driver.execute_script(f"return ({function})(arguments[0])", arg)

    def wait_for_function(self, function, arg=None):
        from selenium.webdriver.support.wait import WebDriverWait

        WebDriverWait(self._driver, 30, poll_frequency=0.05).until(lambda _: self.evaluate(function, arg))

    def click(self, selector):
        self._find(selector).click()

    def fill(self, selector, text):
        field = self._find(selector)
        field.clear()
        field.send_keys(text)

    def select_option(self, selector, value):
        self.click(f"{selector} option[value='{value}']")

    def inner_text(self, selector):
        return self._find(selector).get_property("innerText")

    def _find(self, selector):
        return self._driver.find_element("css selector", selector)
