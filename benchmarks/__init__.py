"""Speed, memory and quality measurements. docs/figures.md has their results."""
