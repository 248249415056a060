"""Builds .venv from uv.lock, on a machine that has nothing but Python."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
TOOLS = ROOT / ".tools"


def program(venv: Path, name: str) -> str:
    return str(venv / "Scripts" / f"{name}.exe" if os.name == "nt" else venv / "bin" / name)


def build(*, for_development: bool) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Cardinal needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    # Compiled now, as a service may not be allowed to write there.
    command = [find_uv(), "sync", "--frozen", "--compile-bytecode", "--project", str(ROOT)]
    if not Path(program(VENV, "python")).exists():
        print("Installing what Cardinal needs. This happens once.", flush=True)
        command += ["--python", _python()]
    if not for_development:
        command += ["--no-dev", "--inexact"]
    environment = {**os.environ, "UV_PROJECT_ENVIRONMENT": str(VENV), "VIRTUAL_ENV": str(VENV)}
    # A school's web filter signs every site with a certificate that only the system trusts.
    environment.setdefault("UV_SYSTEM_CERTS", "1")
    if subprocess.call([*command, "--quiet"], env=environment):
        sys.exit("Could not install what Cardinal needs. The message above says why.")


def _python() -> str:
    """Some libraries are built for Windows on x86-64 alone, which ARM computers can run too."""
    is_unserved = sysconfig.get_platform() in ("win32", "win-arm64")
    return "cpython-3.13-windows-x86_64-none" if is_unserved else sys.executable


def find_uv() -> str:
    """The uv that is installed, or else one of our own in .tools."""
    own = program(TOOLS, "uv")
    if found := shutil.which("uv") or shutil.which(own):
        return found
    if subprocess.call([sys.executable, "-m", "venv", "--clear", str(TOOLS)]):
        sys.exit("Could not make a virtual environment. On Debian, install python3-venv.")
    pip = [program(TOOLS, "python"), "-m", "pip", "--disable-pip-version-check", "--quiet"]
    if subprocess.call([*pip, "install", "uv"]):
        sys.exit("Could not install uv. The message above says why.")
    return own
