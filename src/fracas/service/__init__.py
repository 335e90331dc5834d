"""What a user can ask for, shared by the library, the commands, the API and the pages."""
