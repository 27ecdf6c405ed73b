"""Whom do we ring, and what became of it?"""

from holdline_lib import old_paths

old_paths.keep(__name__)
