import { themes } from 'tautline/view';

// Full dichromacy, in linear RGB: Machado, Oliveira and Fernandes (2009), severity 1.
const VISION = {
  typical: [1, 0, 0, 0, 1, 0, 0, 0, 1],
  protanopia: [0.152286, 1.052583, -0.204868, 0.114503, 0.786281, 0.099216, -0.003882, -0.048116, 1.051998],
  deuteranopia: [0.367322, 0.860646, -0.227968, 0.280085, 0.672501, 0.047413, -0.01182, 0.04294, 0.968881],
  tritanopia: [1.255528, -0.076749, -0.178779, -0.078411, 0.930809, 0.147602, 0.004733, 0.691367, 0.3039],
};
const TO_XYZ = [0.4339, 0.3762, 0.1899, 0.2126, 0.7152, 0.0722, 0.0178, 0.1095, 0.8727];

const times = (m, [r, g, b]) => [0, 3, 6].map((i) => Math.min(1, Math.max(0, m[i] * r + m[i + 1] * g + m[i + 2] * b)));
const linear = (hex) =>
  [1, 3, 5]
    .map((at) => Number.parseInt(hex.slice(at, at + 2), 16) / 255)
    .map((c) => (c < 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));

function lab(hex, vision) {
  const [x, y, z] = times(TO_XYZ, times(vision, linear(hex))).map((t) =>
    t > 0.008856 ? Math.cbrt(t) : 7.787 * t + 16 / 116,
  );
  return [116 * y - 16, 500 * (x - y), 200 * (y - z)];
}

// The pairs that meet in a picture with the same shape, or lie one on the other.
const PAIRS =
  'frontier/near frontier/far frontier/hidden frontier/path frontier/floor path/near path/far path/wall path/ink path/hidden probe/path start/goal wall/floor';

describe.each(Object.entries(themes))('the %s theme', (_, theme) => {
  test.each(Object.entries(VISION))('keeps its marks apart with %s vision', (_name, vision) => {
    const difference = (pair) => {
      const [a, b] = pair.split('/').map((name) => lab(theme[name], vision));
      return Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
    };
    expect(PAIRS.split(' ').filter((pair) => difference(pair) < 20)).toEqual([]);
  });

  test.each(['path', 'start', 'goal', 'outline', 'hidden', 'probe', 'muted', 'ink'])(
    'shows %s on the floor at 3:1',
    (name) => {
      const [a, b] = [name, 'floor'].map((key) => times(TO_XYZ, linear(theme[key]))[1] + 0.05);
      expect(Math.max(a / b, b / a)).toBeGreaterThanOrEqual(3);
    },
  );
});
