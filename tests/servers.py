"""A web server on the loopback interface that can misbehave as real ones do."""

import bz2
import hashlib
import re
import threading
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from xml.sax.saxutils import escape


class FileServer:
    """Serves `files` by path, inside a `with` block.

    `faults[path]` lists what the next requests for that path meet, one each: "cut" (half of the body), "corrupt",
    "ignore-range", or a status such as 429. `requests` records each request's path and headers.
    """

    def __init__(self):
        self.files = {}
        self.faults = defaultdict(list)
        self.requests = []
        self.retry_after = "0"

    def __enter__(self):
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.site = self
        self.url = f"http://127.0.0.1:{self._http.server_port}"
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self._http.shutdown()
        self._http.server_close()

    def add(self, path, content):
        """Serve `content` at `path`, and return its URL."""
        self.files[path] = content
        return self.url + path

    def add_export(self, wiki, date, parts, complete=True):
        """Serve XML dumps in Wikimedia's layout, with `url` as the mirror, and return their paths."""
        root = f"/other/mediawiki_content_current/{wiki}/"
        self.files[root] = (
            self.files.get(root, b'<a href="../">../</a>\n') + f'<a href="{date}/">{date}/</a>\n'.encode()
        )
        folder = f"{root}{date}/xml/bzip2/"
        packed = {f"{wiki}-{date}-p{n}1p{n}9.xml.bz2": bz2.compress(part.encode()) for n, part in enumerate(parts, 1)}
        self.files.update({folder + name: content for name, content in packed.items()})
        if complete:
            lines = [f"{hashlib.sha256(content).hexdigest()}  {name}\n" for name, content in packed.items()]
            self.files[folder + "SHA256SUMS"] = "".join(lines).encode()
        return [folder + name for name in packed]


def dump_xml(pages, first_id=1):
    """A MediaWiki dump of {title: wikitext}. A title that starts with "Talk:" is not an article."""
    body = "".join(
        f"  <page>\n    <title>{escape(title)}</title>\n    <ns>{int(title.startswith('Talk:'))}</ns>\n"
        f"    <id>{number}</id>\n    <revision>\n      <id>900{number}</id>\n"
        f'      <text xml:space="preserve">{escape(text)}</text>\n    </revision>\n  </page>\n'
        for number, (title, text) in enumerate(pages.items(), first_id)
    )
    return f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11">\n{body}</mediawiki>\n'


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site = self.server.site
        site.requests.append((self.path, dict(self.headers)))
        fault = site.faults[self.path].pop(0) if site.faults[self.path] else None
        if self.headers.get("User-Agent", "Python").lower().startswith("python"):
            return self._answer(403)
        if isinstance(fault, int):
            return self._answer(fault, {"Retry-After": site.retry_after})
        if self.path not in site.files:
            return self._answer(404)
        content = site.files[self.path]
        tag = f'"{hashlib.sha256(content).hexdigest()[:16]}"'
        if fault == "corrupt":
            content = content[::-1]
        wanted = re.fullmatch(r"bytes=(\d+)-", self.headers.get("Range", ""))
        if not wanted or fault == "ignore-range" or self.headers.get("If-Range", tag) != tag:
            return self._answer(200, {"ETag": tag}, content, cut=fault == "cut")
        start = int(wanted[1])
        if start >= len(content):
            return self._answer(416, {"Content-Range": f"bytes */{len(content)}"})
        span = f"bytes {start}-{len(content) - 1}/{len(content)}"
        return self._answer(206, {"ETag": tag, "Content-Range": span}, content[start:], cut=fault == "cut")

    def _answer(self, status, headers=None, body=b"", cut=False):
        self.send_response(status)
        for name, value in {"Content-Length": str(len(body)), **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if cut else body)

    def log_message(self, *arguments):
        pass
