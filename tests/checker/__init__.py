"""Checks every block, number and figure on the pages. docs/yazarlar.md describes the markup."""
