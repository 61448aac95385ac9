"""Selenium helpers for Firefox and WebKit."""

import os
import shutil
import subprocess
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait


@contextmanager
def launch_firefox():
    options = webdriver.FirefoxOptions()
    options.add_argument("--headless")
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox") or ""
    # If the path is None, Selenium downloads the driver.
    service = webdriver.FirefoxService(shutil.which("geckodriver"))
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def launch_webkit():
    """Start WebKit on a virtual X display, because it has no headless mode."""
    driver_path = shutil.which("WebKitWebDriver")
    assert driver_path, "WebKit's tests need Debian's webkit2gtk-driver and xvfb"
    xvfb_command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(xvfb_command, stdout=subprocess.PIPE, text=True) as x_server:
        try:
            environment = {**os.environ, "DISPLAY": f":{x_server.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(driver_path, env=environment)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            x_server.terminate()


BROWSERS = {"firefox": launch_firefox, "webkit": launch_webkit}


def wait_until(driver, condition):
    return WebDriverWait(driver, 90, poll_frequency=0.05).until(lambda _: condition())


def find_element(driver, selector):
    return wait_until(driver, lambda: driver.find_element(By.CSS_SELECTOR, selector))


def find_exposed_card(driver, card):
    return find_element(driver, f'button[data-card="{card}"]')


def wait_for_text(driver, selector, text):
    # WebKit's driver returns an empty `.text` for an element whose text may be clipped.
    wait_until(driver, lambda: text in find_element(driver, selector).get_property("innerText"))
