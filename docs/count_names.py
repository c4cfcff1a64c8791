"""Rewrites the table of coverage in compatibility.md, from sporec's registry and the names that MindSpore lists."""

from __future__ import annotations

import argparse
import json
import re
import subprocess
import sys
import textwrap
from importlib import import_module
from pathlib import Path

PLACES = ["ops", "Tensor", "nn", "numpy", "mint", "mint.nn", "mint.nn.functional", "common.initializer"]


def find(package: str, place: str) -> object:
    return import_module(package).Tensor if place == "Tensor" else import_module(f"{package}.{place}")


def public_names(owner: object) -> list[str]:
    names = getattr(owner, "__all__", None) or dir(owner)
    return sorted({name for name in names if not name.startswith("_") and callable(getattr(owner, name, None))})


def table(theirs: dict[str, list[str]]) -> str:
    rows, gaps = ["| module | of MindSpore 2.10's names, sporec has |", "|---|---|"], []
    for place, wanted in theirs.items():
        missing = [name for name in wanted if not hasattr(find("sporec", place), name)]
        rows.append(f"| `{place}` | {len(wanted) - len(missing)} of {len(wanted)} |")
        gaps += [textwrap.fill(f"**{place}**: " + " ".join(f"`{name}`" for name in missing), 120)] * bool(missing)
    return "\n\n".join(["\n".join(rows), "<details><summary>The names that are missing</summary>", *gaps, "</details>"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", nargs="?", help="a Python that has MindSpore itself; without it, list this one's")
    if not (python := parser.parse_args().python):
        json.dump({place: public_names(find("mindspore", place)) for place in PLACES}, sys.stdout)
        return
    theirs = json.loads(subprocess.check_output([python, "-I", __file__]).splitlines()[-1])
    page, block = Path(__file__).with_name("compatibility.md"), r"(?s)(?<=<!-- coverage -->\n).*(?=\n<!-- end -->)"
    page.write_text(re.sub(block, table(theirs), page.read_text(encoding="utf-8")), encoding="utf-8")


if __name__ == "__main__":
    main()
