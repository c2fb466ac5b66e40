import numpy as np
import pytest

from regression_core.linalg import Triangle, TriangleBuilder, independent_columns


@pytest.mark.parametrize("shape", [(1, 4), (3, 9), (50, 6), (5000, 30)])
@pytest.mark.parametrize("closeness", [1, 1e-7])
def test_a_triangle_has_the_singular_values_of_its_rows(shape, closeness):
    matrix = np.random.default_rng(0).normal(size=shape)
    matrix[:, 1] = matrix[:, 0] + closeness * matrix[:, 1]
    builder = TriangleBuilder(shape[1])
    for piece in np.array_split(matrix, 40):
        builder.add(piece)
    for triangle in (Triangle.of(matrix), builder.build()):
        assert triangle.rows == shape[0]
        assert not np.tril(triangle.r, -1).any()
        ours, theirs = (np.linalg.svd(m, compute_uv=False) for m in (triangle.r, matrix))
        np.testing.assert_allclose(ours, theirs, rtol=1e-7)


@pytest.mark.parametrize("seed", range(30))
def test_dependent_columns_are_those_that_do_not_raise_the_rank(seed):
    rng = np.random.default_rng(seed)
    rows, width = rng.integers(2, 15, 2)
    columns = rng.normal(size=(rows, width))
    for column in rng.integers(1, width, 3):
        columns[:, column] = columns[:, :column] @ rng.integers(-1, 2, column)
    target, order = rng.normal(size=rows), rng.permutation(width)
    found = independent_columns(Triangle.of(np.column_stack([columns, target])), order)

    ranks = [np.linalg.matrix_rank(columns[:, order[: k + 1]], tol=1e-9) for k in range(width)]
    assert found.kept.tolist() == order[np.diff(ranks, prepend=0) > 0].tolist()
    np.testing.assert_allclose(columns @ found.null_space(width), 0, atol=1e-8)
    best = columns @ np.linalg.lstsq(columns, target, rcond=1e-10)[0]
    np.testing.assert_allclose(
        columns[:, found.kept] @ found.inverse @ found.target, best, atol=1e-8
    )
    assert found.squared_error == pytest.approx(np.sum((target - best) ** 2), abs=1e-10)
