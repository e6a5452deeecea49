"""Parses YAML into nodes. PyYAML is slow to import, so it is loaded on first use."""

from collections.abc import Iterator

from harness.files.nodes import Node


def parse(text: str) -> Node:
    """Returns the tree of a text that holds one document."""
    from harness.files.node_builder import NodeBuilder

    documents = list(NodeBuilder(text).documents(split_lists=False))
    if len(documents) > 1:
        raise documents[1].error("a second YAML document begins here; remove the ---")
    return documents[0] if documents else Node(1, "")


def parse_list(text: str) -> Iterator[Node]:
    """Yields the items of a top-level list, so that a large file needs little memory."""
    from harness.files.node_builder import NodeBuilder

    return NodeBuilder(text).documents(split_lists=True)
