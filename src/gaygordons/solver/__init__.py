"""What can be proved about a position: verdicts, reasons, grades, reviews and surveys."""
