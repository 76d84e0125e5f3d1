"""LanguageTool's HTTP API, version 2. UTF-16 offsets exist only in this package."""
