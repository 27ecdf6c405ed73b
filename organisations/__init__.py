"""Who may see and do this?"""

from holdline_lib import old_paths

old_paths.keep(__name__)
