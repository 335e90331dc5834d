"""What only the pages ask for: drafts, things to pick from, quick odds and maps. None of it draws."""
