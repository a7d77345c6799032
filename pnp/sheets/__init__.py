"""From sizes to placements on pages: pure geometry, with no drawing and no files."""
