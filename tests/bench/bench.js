import { counted, reportComparison, summarise } from './comparison.js';
import { geometricMean, measure, timeRatio } from './measure.js';
import { Report, targetTable } from './report.js';

/** How many times longer `slow` takes than `fast`, for each map that both ran. Each is results by map. */
export function timeRatios(slow, fast, pick = counted) {
  const shared = new Map([...slow].filter(([map]) => fast.has(map)));
  return pick(shared).map(([map, result]) => timeRatio(result, fast.get(map)));
}

/** What a section is given: the chosen maps, and the means to measure and to report. */
export class Bench {
  figures = [];
  targets = [];
  #methods;
  #native;
  /** By method and then by map's name, so that sections share what they both need. */
  #results = new Map();

  /** `methods` are the beginnings of the names to run, or undefined for all. `native` is from `readNative`. */
  constructor({ maps, methods, native, effort }) {
    this.maps = maps;
    this.effort = effort;
    this.#methods = methods;
    this.#native = native;
  }

  async runSection(name) {
    const { title, run } = await import(`./sections/${name}.js`);
    this.report = new Report(name, title);
    await run(this);
    const targets = this.targets.filter(({ section }) => section === name);
    if (targets.length > 0) this.report.add(targetTable(targets));
    return this.report;
  }

  /** A method's results by map: empty when it has not been run. */
  of(method) {
    if (!this.#results.has(method)) this.#results.set(method, new Map());
    return this.#results.get(method);
  }

  /** Measures the chosen ones among `methods`, a map at a time so that the machine drifts little between them. */
  async collect(methods, maps = this.maps) {
    const isChosen = ({ name, entry }) => entry || (this.#methods?.some((start) => name.startsWith(start)) ?? true);
    for (const map of maps) {
      for (const method of methods.filter((one) => isChosen(one) && !this.of(one).has(map.name))) {
        const result = await this.#measure(method, map);
        if (!result) continue;
        this.of(method).set(map.name, result);
        this.record({ method: method.name, map: map.name, ...summarise(result) });
      }
    }
    this.progress('');
  }

  async compare(methods, options) {
    await this.collect(methods);
    reportComparison(this.report, new Map(methods.map((method) => [method, this.of(method)])), this.maps, options);
  }

  progress(text) {
    if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
  }

  record(figures) {
    this.figures.push({ section: this.report.name, ...figures });
  }

  /** Holds a figure to `atLeast` or `atMost`. One that is not finite could not be measured. */
  target(title, { atLeast, atMost }, measured) {
    const met = Number.isFinite(measured) && (measured >= atLeast || measured <= atMost);
    this.targets.push({ section: this.report.name, title, atLeast, atMost, measured, met });
  }

  /** A target for how many times longer one method takes than another, as a geometric mean over the maps. */
  timeTarget(bound, slow, fast) {
    this.target(`${slow.name} / ${fast.name}`, bound, geometricMean(timeRatios(this.of(slow), this.of(fast))));
  }

  async #measure(method, map) {
    if (method.entry) return this.#native?.(method.entry, map.name);
    this.progress(`${method.name} on ${map.name}`);
    try {
      return await (method.measure?.(map, this.effort) ?? measure(method, map, this.effort));
    } catch (error) {
      if (error.code === 'too-large') return undefined;
      throw error;
    }
  }
}
