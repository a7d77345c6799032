"""The Flask application: the pages and what they load, with the routes and guards put on."""

import json
import tomllib
from pathlib import Path, PurePosixPath

from flask import Blueprint, Flask, Response, abort, current_app, render_template_string, send_file
from flask.json.provider import JSONProvider
from pydantic import ValidationError
from werkzeug.exceptions import HTTPException

from pnp.calibration.corrections import printers_path
from pnp.calibration.saved_printers import SavedPrinters
from pnp.core.diagnostics import InputError
from pnp.core.language import LANGUAGES, Text, user_language
from pnp.core.units import PAPER_SIZES
from pnp.core.worker_process import OutdatedError
from pnp.manifest.folder import Folder
from pnp.studio import drop_routes, messages, print_routes
from pnp.studio.guards import MOST_REQUEST_BYTES, guard
from pnp.studio.json_io import Json, findings_json, workspace
from pnp.studio.pages import added_pages
from pnp.studio.workspace import Workspace
from pnp.text.font_lookup import FontLookup

_OWN = Path(__file__).parent
_FONTS = {
    "text": ("Fira Sans", 400),
    "medium": ("Fira Sans", 500),
    "bold": ("Fira Sans", 700),
    "display": ("Alfa Slab One", 400),
    "mono": ("DM Mono", 400),
}
# Spelt out, since Windows takes these from its registry, where `.js` is often plain text.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".jpg": "image/jpeg",
    ".js": "text/javascript",
    ".pdf": "application/pdf",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".yaml": "application/yaml",
    ".zip": "application/zip",
}
_A_DAY = 24 * 60 * 60

site = Blueprint("site", __name__)


def create_app(served: Workspace, lang: str | None = None) -> Flask:
    """`lang` is the pages' language until their reader picks another."""
    app = Flask(__name__, static_folder=None, template_folder=_OWN)
    app.json = _WithTexts(app)
    app.extensions["workspace"] = served
    app.extensions["language"] = lang
    app.extensions["pages"] = added = added_pages()
    # The studio's own comes last, so that nothing takes the place of its files and words.
    folders = [*(pages.folder for pages in added.values()), _OWN]
    app.extensions["static"] = _static_files(folders)
    app.extensions["words"] = _words(folders)
    guard(app)
    own = site, print_routes.routes, drop_routes.routes
    for routes in (*own, *(pages.routes for pages in added.values())):
        app.register_blueprint(routes)
    return app


class _WithTexts(JSONProvider):
    """A Text goes out in both of the pages' languages."""

    def dumps(self, obj: object, **_: object) -> str:
        return json.dumps(obj, default=lambda text: {lang: text[lang] for lang in LANGUAGES})

    def loads(self, s: str | bytes, **_: object) -> object:
        try:
            parsed = json.loads(s)
            json.dumps(parsed, ensure_ascii=False).encode()  # Half a surrogate pair is no text.
        except RecursionError as error:
            raise ValueError from error
        return parsed


def _static_files(folders: list[Path]) -> dict[str, Path]:
    roots = [folder / "static" for folder in folders]
    return {path.relative_to(root).as_posix(): path for root in roots for path in root.rglob("*.*")}


def _words(folders: list[Path]) -> dict[str, object]:
    texts = [(folder / "words.toml").read_text(encoding="utf-8") for folder in folders]
    return {key: word for text in texts for key, word in tomllib.loads(text).items()}


def _static_file(name: str) -> Path:
    files: dict[str, Path] = current_app.extensions["static"]
    return files.get(name) or abort(404)


@site.get("/", defaults={"name": "print"})
@site.get("/<name>")
def page(name: str) -> str:
    return render_template_string(_static_file(f"{name}.html").read_text(encoding="utf-8"))


@site.get("/static/<path:name>")
def static(name: str) -> Response:
    file = _static_file(name)
    return send_file(file, _MEDIA_TYPES.get(file.suffix) or abort(404))


@site.get(f"/fonts/<any({', '.join(_FONTS)}):name>.ttf")
def font(name: str) -> Response:
    found = FontLookup(Folder(_OWN)).typeface(*_FONTS[name]).fonts[0]
    return send_file(found.path, "font/ttf", max_age=_A_DAY)


@site.get("/made/<path:path>")
def made(path: str) -> Response:
    make = workspace().downloads.maker(path) or abort(404)
    media_type = _MEDIA_TYPES[PurePosixPath(path).suffix]
    response = Response(make(), mimetype=media_type)
    response.headers["Cache-Control"] = f"private, max-age={_A_DAY}, immutable"
    if media_type.startswith("application/"):
        response.headers["Content-Disposition"] = "attachment"
    return response


@site.get("/api/studio")
def studio() -> Json:
    served, added = workspace(), current_app.extensions["pages"]
    linked = [pages for rules, pages in added.items() if served.game_with(rules)]
    titles = {
        name: revision.game.title if (revision := game.read()[0]) else Text.of(name)
        for name, game in served.games.items()
    }
    return {
        "lang": current_app.extensions["language"] or user_language(),
        "isLangGiven": bool(current_app.extensions["language"]),
        "languages": LANGUAGES,
        "words": current_app.extensions["words"],
        "folder": str(served.folder),
        "games": [
            {"name": name, "title": titles[name], "isBorrowed": served.has_borrowed(game)}
            for name, game in served.games.items()
        ],
        "links": [
            *({"name": pages.name, "icon": pages.icon} for pages in linked),
            {"name": "drop", "icon": "plus"},
        ],
        **{f"has{pages.name.title()}": pages in linked for pages in added.values()},
        "papers": list(PAPER_SIZES),
        "printers": _printers(),
    }


def _printers() -> list[str]:
    """The saved ones, the latest last. If their file is faulty, making a PDF will say so."""
    try:
        names = [name for name, _ in SavedPrinters.read(printers_path()).sheets]
    except InputError:
        return []
    return list(dict.fromkeys(names[::-1]))[::-1]


@site.app_errorhandler(InputError)
def _bad_input(error: InputError) -> tuple[Json, int]:
    return {"findings": findings_json(error.diagnostics)}, 422


@site.app_errorhandler(OutdatedError)
def _outdated(_: OutdatedError) -> tuple[Json, int]:
    return {"findings": []}, 409


@site.app_errorhandler(ValidationError)
def _malformed(_: ValidationError) -> tuple[Json, int]:
    return _refusal(400)


@site.app_errorhandler(HTTPException)
def _refused(error: HTTPException) -> tuple[Json, int]:
    return _refusal(error.code or 500)


def _refusal(status: int) -> tuple[Json, int]:
    key = {
        403: "refused.origin",
        404: "refused.unknown",
        413: "refused.large",
        500: "refused.fault",
    }
    found = messages.finding(key.get(status, "refused"), limit=MOST_REQUEST_BYTES // 1_000_000)
    return {"findings": findings_json([found])}, status
