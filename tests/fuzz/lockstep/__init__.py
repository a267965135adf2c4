"""Random MPL programs: their generator, an interpreter for their meaning, and a reducer."""
