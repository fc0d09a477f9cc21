export default {
  roots: ['<rootDir>/tests'],
  testMatch: ['**/*.test.js'],
  // Tests are plain ES modules that import the built package by its name.
  transform: {},
  testTimeout: 120_000,
};
