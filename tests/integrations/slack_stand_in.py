"""Slack, as docs.slack.dev describes it: its Web API on loopback, and a person using its client."""

import hashlib
import hmac
import html
import json
import time
import uuid
from urllib.parse import urlencode

import httpx

from tests.integrations.servers import Loopback

TEAM = "T0EXAMPLE"
TOKEN = "xoxb-made-up-for-tests"
SIGNING_SECRET = "0123456789abcdef" * 2


def parts(node):
    """Every object in a view or a list of blocks."""
    if isinstance(node, dict):
        yield node
    for child in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
        yield from parts(child)


def words(node):
    """What a person would read."""
    texts = (part["text"] for part in parts(node) if part.get("type") in ("plain_text", "mrkdwn"))
    return html.unescape("\n".join(texts))


def faults(blocks, most):
    """How the blocks break Block Kit's documented limits."""
    found = [] if 0 < len(blocks) <= most else ["number of blocks"]
    for part in parts(blocks):
        kind = part.get("type")
        limits = {
            "text": kind in ("plain_text", "mrkdwn") and not 0 < len(part["text"]) <= 3000,
            "header": kind == "header" and len(part["text"]["text"]) > 150,
            "button": kind == "button"
            and (len(part["text"]["text"]) > 75 or len(part.get("value", "")) > 2000),
            "options": "options" in part
            and not 0 < len(part["options"]) <= (100 if kind == "static_select" else 10),
            "option": any(len(option["text"]["text"]) > 75 for option in part.get("options", ())),
            "initial option": "initial_option" in part and part["initial_option"] not in part["options"],
            "block id": len(part.get("block_id", "")) > 255,
            "elements": "elements" in part
            and not 0 < len(part["elements"]) <= (10 if kind == "context" else 25),
        }
        found += [name for name, broken in limits.items() if broken]
    ids = [block["block_id"] for block in blocks if "block_id" in block]
    return found + ["repeated block id"] * (len(ids) != len(set(ids)))


def view_faults(view):
    long = [name for name in ("title", "submit", "close") if name in view and len(view[name]["text"]) > 24]
    unsendable = "submit" not in view and any(block["type"] == "input" for block in view["blocks"])
    return [*faults(view["blocks"], 100), *long, *["no submit"] * unsendable]


class Slack(Loopback):
    def __init__(self):
        super().__init__()
        self.team, self.triggers, self.views, self.messages, self.calls = TEAM, set(), [], [], []
        self.trouble = None  # A function of the handler, which replies in place of the API.

    def answer(self, handler, body):
        method = handler.path.removeprefix("/api/").partition("?")[0]
        self.calls.append(method)
        if self.trouble:
            return self.trouble(handler)
        if handler.headers["Authorization"] == f"Bearer {TOKEN}":
            reply = getattr(self, method.replace(".", "_"))(**json.loads(body or b"{}"))
        else:
            reply = {"error": "invalid_auth"}
        self.reply_json(handler, {"ok": "error" not in reply, **reply})

    def reply_json(self, handler, reply, status=200, **headers):
        self.reply(
            handler, status, {"Content-Type": "application/json", **headers}, json.dumps(reply).encode()
        )

    def auth_test(self):
        return {"team": "Example Workspace", "team_id": self.team, "user_id": "U0BOT", "bot_id": "B0BOT"}

    def views_open(self, trigger_id, view):
        if trigger_id not in self.triggers:
            return {"error": "exchanged_trigger_id"}
        self.triggers.remove(trigger_id)
        return {"error": "invalid_arguments"} if view_faults(view) else {"view": self.show(view)}

    def show(self, view):
        self.views.append({"private_metadata": "", **view, "id": f"V{uuid.uuid4().hex[:10].upper()}"})
        return self.views[-1]

    def chat_postMessage(self, channel, text, blocks, **options):
        if faults(blocks, 50):
            return {"error": "invalid_blocks"}
        # A message to a user lands in the app's conversation with them, which has an id of its own.
        address = {"channel": f"D{channel[1:]}", "ts": f"1700000000.{len(self.calls):06}"}
        self.messages.append({**address, "to": channel, "text": text, "blocks": blocks})
        return address

    def chat_update(self, channel, ts, text, blocks):
        message = next((m for m in self.messages if (m["channel"], m["ts"]) == (channel, ts)), None)
        if message is None or faults(blocks, 50):
            return {"error": "invalid_blocks" if message else "message_not_found"}
        message.update(text=text, blocks=blocks)
        return {"channel": channel, "ts": ts}


def settings_for(slack):
    no_proxy = dict.fromkeys(("HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"), "")
    return {"HOLDLINE_SLACK_ORIGIN": slack.url, **no_proxy}


def signed(body, secret=SIGNING_SECRET, age=0):
    stamp = str(int(time.time()) - age)
    signature = hmac.new(secret.encode(), f"v0:{stamp}:{body}".encode(), hashlib.sha256).hexdigest()
    return {"X-Slack-Request-Timestamp": stamp, "X-Slack-Signature": f"v0={signature}"}


def over_http(url):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    return lambda body, headers: httpx.post(
        url, content=body, headers=form | headers, timeout=60, trust_env=False
    )


class Person:
    """`post(body, headers)` carries a request to Holdline and gives back the response."""

    def __init__(self, slack, post, user="U0CLERK", team=TEAM):
        self.slack, self.post, self.user, self.team = slack, post, user, team

    def command_body(self, text=""):
        self.slack.triggers.add(trigger := f"13345224609.738474920.{uuid.uuid4().hex}")
        who = {"team_id": self.team, "user_id": self.user, "user_name": "clerk", "channel_id": "C0WARD"}
        return urlencode({**who, "command": "/holdline", "text": text, "trigger_id": trigger})

    def _send(self, body):
        response = self.post(body, signed(body))
        assert response.status_code == 200, response.content
        return response.json() if response.content else {}

    def _interact(self, kind, **payload):
        who = {"team": {"id": self.team}, "user": {"id": self.user, "team_id": self.team}}
        return self._send(urlencode({"payload": json.dumps({"type": kind, **who, **payload})}))

    def type(self, text=""):
        """Types /holdline, and gives the words of the reply that only they see."""
        reply = self._send(self.command_body(text))
        assert not reply or (reply["response_type"] == "ephemeral" and not faults(reply["blocks"], 50))
        return words(reply)

    def submit(self, given, view=None):
        """Fills in the form, choosing options by the start of their labels. Gives the errors shown."""
        view = view or self.slack.views[-1]
        inputs = {block["block_id"]: block for block in view["blocks"] if block["type"] == "input"}
        assert given.keys() <= inputs.keys()
        values = {name: _state(block, given.get(name)) for name, block in inputs.items()}
        reply = self._interact("view_submission", view={**view, "state": {"values": values}})
        if "view" in reply:
            assert reply["response_action"] in ("push", "update") and not view_faults(reply["view"])
            self.slack.show(reply["view"])
        assert reply.get("errors", {}).keys() <= inputs.keys()
        return reply.get("errors", {})

    def press(self, label, message):
        [button] = [
            p for p in parts(message["blocks"]) if p.get("type") == "button" and words(p).startswith(label)
        ]
        container = {"type": "message", "message_ts": message["ts"], "channel_id": message["channel"]}
        self._interact("block_actions", container=container, actions=[{**button, "block_id": "b1"}])


def _state(block, given):
    element = block["element"]
    chosen = element.get("initial_option")
    if given and "options" in element:
        [chosen] = [option for option in element["options"] if words(option).startswith(given)]
    assert given or chosen or block["optional"], f"Slack would not send this without {block['block_id']}."
    if element["type"] == "checkboxes":
        state = {"selected_options": [chosen] if chosen else []}
    else:
        state = {"selected_option": chosen} if "options" in element else {"value": given}
    return {element["action_id"]: {"type": element["type"], **state}}
