"""Work that several commands share. Like the judge, it never prints."""
