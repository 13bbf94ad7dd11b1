"""Pictures of a machine: one neutral model, written as Mermaid or as DOT."""
