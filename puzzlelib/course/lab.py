"""Opening a folder of lessons in JupyterLab."""

import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from jupyter_server.serverapp import ServerApp
from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager
from jupyterlab.labapp import LabApp
from jupyterlab_server.translation_utils import get_language_packs

from puzzlelib.course import CourseError
from puzzlelib.course.notebooks import keep_stills, lessons, write_whole
from puzzlelib.course.translation import lab_settings


class KeepStills(AsyncLargeFileManager):
    """Jupyter's usual file manager, but our widgets are opened and saved as their stills."""

    async def get(self, *arguments: Any, **options: Any) -> Any:
        return _with_stills(await super().get(*arguments, **options))

    async def save(self, model: Any, path: str = "") -> Any:
        return await super().save(_with_stills(model), path)


def _with_stills(model: Any) -> Any:
    if model.get("type") == "notebook" and model.get("content"):
        keep_stills(model["content"])
    return model


def folder_and_flags(words: Sequence[str]) -> tuple[str | None, list[str]]:
    """Find DIR among Lab's flags, without taking the 9000 of `--port 9000` for it."""
    apps = LabApp(), ServerApp()
    switches = {name for app in apps for name in app.flags}
    aliases = {name for app in apps for name in app.aliases}
    folders, flags, rest = [], [], iter(words)
    for word in rest:
        name, equals, _ = word.lstrip("-").partition("=")
        if not word.startswith("-"):
            folders.append(word)
        elif name in switches or name == "help-all":
            flags.append(word)
        elif name.replace("_", "-") in aliases or name in aliases or "." in name:
            flags += [word] if equals else [word, next(rest, "")]
        else:
            raise CourseError(f"Neither puzzlelib nor JupyterLab has the flag {word}.")
    if len(folders) > 1:
        raise CourseError("Give one folder. If its name has a space, put the name in quotes.")
    return next(iter(folders), None), flags


def open_lab(folder: Path, flags: Sequence[str], language: str = "en") -> None:
    os.chdir(folder)
    # These outrank the user's configuration files, which may name some other folder.
    settings = {
        "LabApp.default_url": f"/lab/tree/{lessons()[0].name}",
        "ServerApp.contents_manager_class": f"{__name__}.{KeepStills.__name__}",
        "ServerApp.root_dir": Path.cwd(),
        "FileContentsManager.root_dir": Path.cwd(),
        "FileContentsManager.preferred_dir": Path.cwd(),
    }
    given = {flag.lstrip("-").partition("=")[0] for flag in flags}
    if given & {"notebook-dir", "ServerApp.root_dir"}:
        given |= {name for name in settings if name.endswith("_dir")}
    ours = [f"--{name}={value}" for name, value in settings.items() if name not in given]
    LabApp.serverapp_config = LabApp.serverapp_config | {
        "tornado_settings": {"page_config_hook": _no_nbgrader}
    }
    with TemporaryDirectory() as config:
        if language != "en":
            _translate_menus(Path(config), language)
        LabApp.launch_instance([*ours, *flags])


def _translate_menus(config: Path, language: str) -> None:
    """This is a default for one run. A language that the user has chosen in Lab outranks it."""
    [chosen] = lab_settings(language).values()
    if chosen["locale"] not in get_language_packs()[0]:
        pack = f"jupyterlab-language-pack-{chosen['locale'].replace('_', '-')}"
        print(f"To translate Lab's menus too, run: {sys.executable} -m pip install {pack}")
        return
    overrides = config / "labconfig" / "default_setting_overrides.json"
    write_whole(overrides, json.dumps(lab_settings(language)).encode())
    others = os.environ.get("JUPYTER_CONFIG_PATH", "")
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, [str(config), others]))


def _no_nbgrader(_: Any, page: dict[str, Any]) -> dict[str, Any]:
    """Where marking is installed, nbgrader would put its menu and buttons before the learner."""
    return page | {"disabledExtensions": [*page.get("disabledExtensions", ()), "@jupyter/nbgrader"]}
