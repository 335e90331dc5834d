"""The traits. To add one, define it in any module or TOML file here."""
