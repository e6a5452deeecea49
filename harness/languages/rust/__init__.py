"""Finds a Rust program's files, and builds one that lies in a Cargo package."""
