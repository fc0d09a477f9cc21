// Who frees what. A handle owns a world in the module and all the searches on it.
import type { Core } from './core.js';
import { TautlineError } from './error.js';
import type { Address } from './exports.js';
import { Searcher } from './searcher.js';

const dropped = new FinalizationRegistry<() => void>((free) => free());

/** Calls `free` some time after `owner` can no longer be reached. It must not refer to `owner`. */
export function freeWhenDropped(owner: object, free: () => void): void {
  dropped.register(owner, free, owner);
}

export function forgetDropped(owner: object): void {
  dropped.unregister(owner);
}

export class Handle {
  readonly core: Core;
  /** The tag of each link, by id. */
  readonly tags = new Map<number, unknown>();
  private world: Address;
  private readonly searchers = new Set<Searcher>();
  private shared: Searcher | undefined;

  constructor(core: Core, world: Address) {
    this.core = core;
    this.world = world | 0;
  }

  get address(): Address {
    if (this.world === 0) throw new TautlineError('disposed', 'this world has been disposed; make a new one');
    return this.world;
  }

  get isDisposed(): boolean {
    return this.world === 0;
  }

  /** The search that blocking queries share, so that its memory stays warm. */
  get searcher(): Searcher {
    this.shared ??= this.openSearcher();
    return this.shared;
  }

  openSearcher(): Searcher {
    const searcher = new Searcher(this.core, this.address);
    this.searchers.add(searcher);
    return searcher;
  }

  /** Throws if the world has been disposed, and the searcher with it. */
  use(searcher: Searcher): Searcher {
    void this.address;
    return searcher;
  }

  closerOf(searcher: Searcher): () => void {
    return () => {
      if (this.searchers.delete(searcher)) searcher.destroy();
    };
  }

  readonly free = (): void => {
    for (const searcher of this.searchers) searcher.destroy();
    this.searchers.clear();
    this.tags.clear();
    this.shared = undefined;
    this.core.wasm.world_destroy(this.world);
    this.world = 0;
  };
}
