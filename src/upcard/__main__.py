"""Lets ``python -m upcard`` stand for ``upcard``."""

import sys

from upcard.cli import main

sys.exit(main())
