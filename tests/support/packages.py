"""Plug-in packages, made for a test."""

import os


def installed(site, source, **groups):
    """Lays a package out as pip does, and gives the environment that finds it."""
    record = site / "extra-1.dist-info"
    record.mkdir(parents=True)
    (record / "METADATA").write_text("Metadata-Version: 2.1\nName: extra\nVersion: 1\n")
    (record / "entry_points.txt").write_text("".join(f"[rasero.{group}]\n{line}\n" for group, line in groups.items()))
    (site / "extra.py").write_text(source, "utf-8")
    return {"PYTHONPATH": os.pathsep.join(filter(None, [str(site), os.environ.get("PYTHONPATH")]))}
