"""From a table and a request to the triangles that the solvers work on."""
