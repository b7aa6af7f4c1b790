"""SVG as PNG. Run as a script, it converts its input, and imports nothing of ours."""

import os
import sys
from pathlib import Path


def to_png(svg: str) -> bytes:
    """The system's fonts serve only for letters of a name that ours lacks."""
    from resvg_py import svg_to_bytes

    return svg_to_bytes(svg, font_files=[str(Path(__file__).with_name("letters.ttf"))])


if __name__ == "__main__":
    os.nice(10)
    sys.stdout.buffer.write(to_png(sys.stdin.buffer.read().decode()))
