"""What do we already know about a place?"""

from holdline_lib import old_paths

old_paths.keep(__name__)
