const { ceil, floor, max, min, sqrt } = Math;

/** Finds the segments `{ a, b }` whose boxes may meet a box. It only saves time on large maps. */
export class SegmentIndex {
  #segments;
  #size;
  #buckets;
  #low = { x: Infinity, y: Infinity };
  #high = { x: -Infinity, y: -Infinity };

  constructor(segments) {
    this.#segments = segments;
    this.#size = ceil(sqrt(segments.length / 16));
    if (segments.length < 200) return;
    for (const { a, b } of segments) {
      for (const axis of ['x', 'y']) {
        this.#low[axis] = min(this.#low[axis], a[axis], b[axis]);
        this.#high[axis] = max(this.#high[axis], a[axis], b[axis]);
      }
    }
    this.#buckets = Array.from({ length: this.#size ** 2 }, () => []);
    for (const segment of segments) {
      this.#visit(segment.a, segment.b, 0, (bucket) => bucket.push(segment));
    }
  }

  /** Each segment near the box with corners `a` and `b`, grown by `margin`, once. */
  near(a, b, margin = 0) {
    if (!this.#buckets) return this.#segments;
    const found = [];
    const stamp = {};
    this.#visit(a, b, margin, (bucket) => {
      for (const segment of bucket) {
        if (segment.stamp !== stamp) found.push(segment);
        segment.stamp = stamp;
      }
    });
    return found;
  }

  #visit(a, b, margin, visit) {
    const range = (axis) =>
      [min(a[axis], b[axis]) - margin, max(a[axis], b[axis]) + margin].map((value) => {
        const share = (value - this.#low[axis]) / (this.#high[axis] - this.#low[axis]) || 0;
        return max(0, min(this.#size - 1, floor(share * this.#size)));
      });
    const [[x0, x1], [y0, y1]] = [range('x'), range('y')];
    for (let y = y0; y <= y1; y++) {
      for (let x = x0; x <= x1; x++) visit(this.#buckets[y * this.#size + x]);
    }
  }
}
