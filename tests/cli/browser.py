"""Drives headless Chromium for the tests. Runs the Python on standard input, with the helpers below."""
import json
import os
import re
import subprocess
import sys
import time
import urllib.request

LEFT, RIGHT, DOWN, HOME, END, TAB, ESCAPE = "\ue012", "\ue014", "\ue015", "\ue011", "\ue010", "\ue004", "\ue00c"
driver = subprocess.Popen(["chromedriver", "--port=0"], stdout=subprocess.PIPE, text=True)
port = next(found[1] for line in driver.stdout if (found := re.search(r"successfully on port (\d+)", line)))
address = f"http://127.0.0.1:{port}/session"


def ask(path, body=None, method="POST"):
    request = urllib.request.Request(address + path, json.dumps(body or {}).encode(), method=method)
    return json.load(urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request))["value"]


def run(script):
    return ask("/execute/sync", {"script": "const $ = s => document.querySelector(s); return " + script, "args": []})


def visit(name):
    ask("/url", {"url": f"file://{os.getcwd()}/{name}"})


def text(selector):
    return run(f"$({selector!r}).innerText")


def find(selector):
    return ask("/element", {"using": "css selector", "value": selector})


def click(selector):
    ask(f"/element/{next(iter(find(selector).values()))}/click")


def write(selector, words):
    ask(f"/element/{next(iter(find(selector).values()))}/value", {"text": words})


def press(*keys):
    steps = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
    ask("/actions", {"actions": [{"type": "key", "id": "keys", "actions": steps}]})


def touch(selector, *across):
    """Puts a finger down at the first offset from the element's middle, and lifts it at the last."""
    moves = [{"type": "pointerMove", "origin": find(selector), "x": int(x), "y": 0} for x in across]
    steps = [moves[0], {"type": "pointerDown", "button": 0}, *moves[1:], {"type": "pointerUp", "button": 0}]
    ask("/actions", {"actions": [{"type": "pointer", "id": "finger", "parameters": {"pointerType": "touch"}, "actions": steps}]})


def screen(width, height):
    emulate("setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=width < 500)


def box(selector):
    return run(f"$({selector!r}).getBoundingClientRect().toJSON()")


def waits_for(script):
    deadline = time.monotonic() + 30
    while not run(script):
        assert time.monotonic() < deadline, f"never true: {script}"
        time.sleep(0.02)


def waits_for_file(name):
    deadline = time.monotonic() + 30
    while not os.path.exists(name):
        assert time.monotonic() < deadline, f"{name} was never saved"
        time.sleep(0.02)


def emulate(command, **parameters):
    ask("/goog/cdp/execute", {"cmd": "Emulation." + command, "params": parameters})


def shows(selector, wanted):
    deadline = time.monotonic() + 30
    while wanted not in text(selector):
        assert time.monotonic() < deadline, f"{selector} has {text(selector)!r}, not {wanted!r}"
        time.sleep(0.02)


try:
    options = {"args": ["--headless", "--no-sandbox", "--disable-dev-shm-usage", "--window-size=1200,900"]}
    address += "/" + ask("", {"capabilities": {"alwaysMatch": {"goog:chromeOptions": options}}})["sessionId"]
    try:
        ask("/goog/cdp/execute", {"cmd": "Browser.setDownloadBehavior", "params": {"behavior": "allow", "downloadPath": os.getcwd()}})
        exec(sys.stdin.read())
        assert (log := ask("/se/log", {"type": "browser"})) == [], log
    finally:
        ask("", method="DELETE")
finally:
    driver.terminate()
