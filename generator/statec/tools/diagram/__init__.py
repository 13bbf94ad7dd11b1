"""Pictures of a machine: one neutral model, written as Mermaid, PlantUML, DOT or SVG."""
