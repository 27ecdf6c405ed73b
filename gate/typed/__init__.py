"""Text that staff type: refused if it identifies a patient and is to be spoken, redacted if it is a note."""
