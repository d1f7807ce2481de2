"""What people agree at a table, beside the rules: clocks, draws and standing orders."""
