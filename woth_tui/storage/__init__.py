"""Files: atomic writes, the one loader, formats and their migrations, and content."""
