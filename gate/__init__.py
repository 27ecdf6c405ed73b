"""What did this call prove? Probes, the judge, redaction and stored verdicts."""

from holdline_lib import old_paths

old_paths.keep(__name__)
