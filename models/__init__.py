"""`Article` to findings: data-bearing sentences and comment-on lists."""
