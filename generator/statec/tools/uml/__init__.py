"""Reads PlantUML and Mermaid state diagrams. `machine.to_chart` converts either."""
