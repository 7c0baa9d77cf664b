"""Drives headless Chromium for the tests. Runs the Python on standard input, with the helpers below."""
import json
import os
import re
import subprocess
import sys
import time
import urllib.request

LEFT, RIGHT, HOME, END = "\ue012", "\ue014", "\ue011", "\ue010"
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


def press(*keys):
    run("document.activeElement.blur()")
    steps = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
    ask("/actions", {"actions": [{"type": "key", "id": "keys", "actions": steps}]})


def swipe(selector, across):
    steps = [{"type": "pointerMove", "origin": find(selector), "x": 0, "y": 0}, {"type": "pointerDown", "button": 0},
             {"type": "pointerMove", "origin": "pointer", "x": across, "y": 0}, {"type": "pointerUp", "button": 0}]
    ask("/actions", {"actions": [{"type": "pointer", "id": "finger", "parameters": {"pointerType": "touch"}, "actions": steps}]})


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
        exec(sys.stdin.read())
        assert (log := ask("/se/log", {"type": "browser"})) == [], log
    finally:
        ask("", method="DELETE")
finally:
    driver.terminate()
