import { geometricMean, measure, timeRatio } from './measure.js';
import { counted, printComparison, summarise } from './report.js';

/** What a section is given: the chosen maps, and the means to measure and to record. */
export class Bench {
  figures = [];
  targets = [];
  #methods;
  #native;

  /** `methods` are the beginnings of the names to run, or undefined for all. `native` is from `readNative`. */
  constructor({ maps, methods, native, effort }) {
    this.maps = maps;
    this.effort = effort;
    this.#methods = methods;
    this.#native = native;
  }

  /** Measures each method on each map and prints the tables. Returns a function from a name to results by map. */
  compare(methods, options) {
    const chosen = methods.filter(
      ({ name, entry }) => entry || (this.#methods?.some((s) => name.startsWith(s)) ?? true),
    );
    const results = new Map(chosen.map(({ name }) => [name, new Map()]));
    for (const map of this.maps) {
      for (const method of chosen) {
        const result = this.#measure(method, map);
        if (!result) continue;
        results.get(method.name).set(map.name, result);
        this.record({ method: method.name, map: map.name, ...summarise(result) });
      }
    }
    this.progress('');
    printComparison(results, this.maps, options);
    return (name) => results.get(name) ?? new Map();
  }

  progress(text) {
    if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
  }

  record(figures) {
    this.figures.push({ section: this.section, ...figures });
  }

  /** Holds the geometric mean of `ratios`, one a map, to `atLeast` or `atMost`. */
  target(title, { atLeast, atMost }, ratios) {
    const measured = geometricMean(ratios);
    this.targets.push({
      title,
      atLeast,
      atMost,
      measured,
      maps: ratios.length,
      met: measured >= atLeast || measured <= atMost,
    });
  }

  /** A target for how many times longer `slow` takes than `fast`, on the maps and queries that both ran. */
  timeTarget(title, bound, slow, fast) {
    const shared = new Map([...slow].filter(([map]) => fast.has(map)));
    const ratios = counted(shared).map(([map, result]) => timeRatio(result, fast.get(map)));
    this.target(title, bound, ratios);
  }

  #measure(method, map) {
    if (method.entry) return this.#native?.(method.entry, map.name);
    this.progress(`${method.name} on ${map.name}`);
    try {
      return measure(method, map, this.effort);
    } catch (error) {
      if (error.code === 'too-large') return undefined;
      throw error;
    }
  }
}
