"""Reading the forms and links off a page, to find every field that carries an id."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

from tests.holdline_site.walk.visiting import UUID


@dataclass
class Submission:
    method: str
    path: str
    query: list
    body: list = field(default_factory=list)

    @property
    def url(self):
        return f"{self.path}?{urlencode(self.query)}"

    def fields_with_ids(self):
        return {name for name, value in self.query + self.body if UUID.search(value)}

    def swapped(self, name, swap):
        def changed(pairs):
            return [
                (key, UUID.sub(lambda found: swap(found[0]), value) if key == name else value)
                for key, value in pairs
            ]

        return Submission(self.method, self.path, changed(self.query), changed(self.body))


class _Reader(HTMLParser):
    """Fills each form in as a hasty person would, preferring any choice that is an id."""

    def __init__(self, url):
        super().__init__()
        self.url, self.found, self.values, self.select = url, [], None, None

    def _submission(self, method, target):
        parts = urlsplit(urljoin(self.url, target or ""))
        submission = Submission(method, parts.path, parse_qsl(parts.query))
        if not parts.netloc:
            self.found.append(submission)
        return submission

    def _offer(self, name, value, preferred=False):
        if name and self.values is not None and (name not in self.values or preferred or UUID.search(value)):
            self.values[name] = value

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        name, value = attributes.get("name"), attributes.get("value") or ""
        if link := attributes.get("hx-get") or (tag == "a" and attributes.get("href")):
            self._submission("GET", link)
        if tag == "form":
            self.form, self.values = (
                self._submission(attributes.get("method", "get").upper(), attributes.get("action")),
                {},
            )
        elif tag == "select":
            self.select = name
        elif tag == "option":
            self._offer(self.select, value, "selected" in attributes)
        elif attributes.get("type") == "checkbox":
            if "checked" in attributes or UUID.search(value):
                self._offer(name, value or "on")
        elif tag in ("input", "textarea", "button"):
            self._offer(
                name, value or ("Example" if "required" in attributes else ""), "checked" in attributes
            )

    def handle_endtag(self, tag):
        if tag == "form":
            setattr(self.form, "query" if self.form.method == "GET" else "body", list(self.values.items()))
            self.values = None


def submissions_on(url, html):
    reader = _Reader(url)
    reader.feed(html)
    return reader.found
