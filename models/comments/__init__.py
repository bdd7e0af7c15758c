"""Comment-on lists (Kim, Le and Thoma)."""
