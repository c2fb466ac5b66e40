// Reads what payload.py wrote.

export function decodeScene(json) {
  return JSON.parse(json, (_, value) => (value?.packed !== undefined && value.shape ? unpack(value) : value));
}

function unpack({ packed, single, shape }) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return nest(new (single ? Float32Array : Float64Array)(bytes.buffer), shape);
}

// Plain arrays on the outside, and a view of the numbers innermost.
function nest(numbers, [length, ...inner]) {
  if (!inner.length) return numbers;
  const size = numbers.length / length;
  return Array.from({ length }, (_, i) => nest(numbers.subarray(i * size, (i + 1) * size), inner));
}
