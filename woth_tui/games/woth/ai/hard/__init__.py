"""The rules of thumb that `hard` starts from, and that its search presumes further on."""
