// One sentence for each step of a search, in the words of its algorithm.

import type { PathStatus, Point, TraceDetail, TraceEvent } from '../lib/index.js';
import { type Character, characterOf, summaryOf } from './algorithms.js';
import { formatCount, formatNumber, formatPercent, formatPoint, plural } from './format.js';
import { angleOf, distance, samePoint } from './geometry.js';
import { isBackward, isInterval, isNode, type Replay } from './replay.js';
import { isFinished, type Run } from './run.js';

const FAILURES: Partial<Record<PathStatus, string>> = {
  unreachable: 'No path: the goal cannot be reached from the start.',
  'start-blocked': 'No path: the start is in a wall, or too near one.',
  'goal-blocked': 'No path: the goal is in a wall, or too near one.',
  'gave-up': 'The search gave up before it reached the goal.',
};

const REASONS: Partial<Record<TraceDetail, string>> = {
  'dead-end': 'it leads into a dead end',
  dominated: 'a way at least as short is already known',
  'not-taut': 'a string through it would not be taut',
};

const COMPASS = ['east', 'south-east', 'south', 'south-west', 'west', 'north-west', 'north', 'north-east'];

export function reasonOf(event: TraceEvent, run?: Run): string {
  if (run?.search.algorithm === 'beam') return 'the beam is full of better ones at this depth';
  return REASONS[event.detail] ?? 'it cannot shorten the path';
}

/** How a run's points are written: a cell as the library names it, and a graph's node by its name. */
export function pointWriter(run: Run): (p: Point) => string {
  const { board } = run;
  if (board?.named) return (p) => String(board.placeAt(p));
  return board?.tiling ? (p) => `(${Object.values(board.placeAt(p)).join(', ')})` : formatPoint;
}

/** What a run calls a node that is a point. */
export function nodeWord(run: Run): string {
  const { board, search } = run;
  return board?.nodes ? (board.named ? 'node' : 'waypoint') : characterOf(search.algorithm).node;
}

function heading(from: Point, to: Point): string {
  return COMPASS.at(Math.round(angleOf(from, to) / (Math.PI / 4))) as string;
}

const sum = ({ g, h }: TraceEvent): string => `f = ${formatNumber(g)} + ${formatNumber(h)} = ${formatNumber(g + h)}`;

function describeInterval(event: TraceEvent): string {
  const [root, a, b] = event.points.map(formatPoint);
  const interval = `the interval from ${a} to ${b}`;
  if (event.kind === 'prune') return `Drop ${interval}: ${reasonOf(event)}.`;
  if (event.kind === 'expand')
    return `Expand ${interval}, seen from the root ${root}. It has the lowest ${sum(event)}.`;
  if (event.parent < 0) return `The start sees ${interval}, so it joins the frontier with ${sum(event)}.`;
  return event.detail === 'hidden'
    ? `The old root cannot see ${interval}, so the path turns at the corner ${root}, the new root: ${sum(event)}.`
    : `The root ${root} still sees ${interval}: an observable successor, with ${sum(event)}.`;
}

function describeWave(event: TraceEvent): string {
  const [root, a, b] = event.points.map(formatPoint);
  return event.kind === 'expand'
    ? `Carry on the wave from ${root} through the stretch from ${a} to ${b}. It has the lowest ${sum(event)}.`
    : `A wave from ${root} reaches the stretch from ${a} to ${b}, with ${sum(event)}.`;
}

/** The number by which a search orders its frontier. */
function rankOf(event: TraceEvent, { order }: Character): string {
  if (!order) return sum(event);
  return order === 'h' ? `h = ${formatNumber(event.h)}` : `g = ${formatNumber(event.g)}`;
}

function describeDive(run: Run, replay: Replay, index: number): string {
  const event = replay.at(index);
  const [place, parent] = event.points.map(pointWriter(run));
  const round = replay.roundOf(index);
  const limit = formatNumber(round.limit);
  if (event.kind === 'expand')
    return `Expand the ${nodeWord(run)} ${place}, and turn back from any neighbour whose f is over ${limit}.`;
  if (parent) return `Dive on from ${parent} to ${place}: ${sum(event)}, within the limit of ${limit}.`;
  if (index > round.first) return `Dive from the start, ${place}.`;
  return round.number === 1
    ? `Round 1 sets out from the start. The limit on f is its estimate, ${limit}.`
    : `No goal within that limit. Round ${round.number} starts afresh, with the least f that was over it: ${limit}.`;
}

function describePoint(run: Run, event: TraceEvent): string {
  const character = characterOf(run.search.algorithm);
  const [place, parent] = event.points.map(pointWriter(run));
  const node = `the ${nodeWord(run)} ${place}`;
  const rank = rankOf(event, character);
  const beam = run.search.algorithm === 'beam';
  if (event.kind === 'prune') return `${beam ? 'Forget' : 'Skip'} ${node}: ${reasonOf(event, run)}.`;
  if (beam && event.kind === 'expand') return `Expand ${node}, one of those kept at this depth, with ${rank}.`;
  const end = isBackward(event) ? 'goal' : 'start';
  const frontier = run.search.algorithm === 'bidirectional' ? `${end}’s frontier` : 'frontier';
  if (event.kind === 'open')
    return parent
      ? `Put ${node} on the ${frontier}, reached from ${parent}, with ${rank}.`
      : `The ${frontier} begins as just the ${end}, ${place}, with ${rank}.`;
  if (character.order === 'age') return `Expand ${node}. It has waited longest on the frontier.`;
  if (character.order === 'youth') return `Expand ${node}. It is the newest on the frontier.`;
  return `Expand ${node}. Of the ${frontier === 'frontier' ? 'whole ' : ''}${frontier} it has the lowest ${rank}.`;
}

const STAGES = ['start', 'goal'];

function describeLookUp(event: TraceEvent): string {
  const [a, b] = event.points.map(formatPoint);
  const far = formatNumber(event.g);
  if (event.kind === 'open') {
    return `The label of the corner ${b} lists the hub ${a}, which puts that hub ${far} from the ${STAGES[event.parent]}.`;
  }
  if (event.kind === 'edge') return `Read the path back from the index: ${a} to ${b}.`;
  if (event.kind !== 'expand') return `The ${STAGES[event.id]} sees ${b}.`;
  return event.id < STAGES.length
    ? `Look round from the ${STAGES[event.id]} for the corners at which a path could turn.`
    : `Of the hubs that both ends reach, ${a} gives the least total. It is ${far} from the start.`;
}

function describeProbe(run: Run, event: TraceEvent): string {
  const [from, to = from, last = to] = event.points as [Point, Point?, Point?];
  const [a, b, c] = event.points.map(pointWriter(run));
  const blocked = event.detail === 'blocked';
  switch (event.kind) {
    case 'jump': {
      if (samePoint(from, to)) return `A jump from ${a} is blocked at once.`;
      const jump = `Jump ${heading(from, to)} from ${a}`;
      return blocked ? `${jump}: it runs out at ${b}.` : `${jump} and stop at ${b}, where a path may turn.`;
    }
    case 'sight':
      return `Can ${a} see ${b}? ${blocked ? 'No: a wall is in the way.' : 'Yes, so a straight line joins them.'}`;
    case 'ray':
      return `Shoot a ray ${heading(from, to)} from ${a}: ${blocked ? `a wall stops it at ${b}` : `it gets through, as far as ${b}`}.`;
    case 'scan':
      // The trace's names suppose that y grows upward, and in the picture it grows downward.
      return `Scan ${event.detail === 'clockwise' ? 'counter-clockwise' : 'clockwise'} along the wall from ${a} to ${b}, looking for a corner to turn at.`;
    case 'sector':
      return `Search the sector at ${a}, from ${heading(from, to)} clockwise to ${heading(from, last)}.`;
    case 'field':
      return `A taut path can leave ${a} only within its projection field, from ${heading(from, to)} clockwise to ${heading(from, last)}.`;
    case 'funnel':
      return `The funnel has its apex at ${a}, and its sides reach to ${b} and ${c}.`;
    default:
      return characterOf(run.search.algorithm).onMesh
        ? `The corridor passes through the portal from ${a} to ${b}.`
        : `${a} and ${b} see each other: an edge of length ${formatNumber(distance(from, to))}.`;
  }
}

function describeAbstract(event: TraceEvent, level: number): string {
  const [a, b] = event.points.map(formatPoint);
  if (event.kind === 'edge')
    return `The plan on level ${level} goes from ${a} to ${b}. The level below must keep close to it.`;
  if (event.kind === 'expand') return `On level ${level}, expand the node at ${a}. It has the lowest ${sum(event)}.`;
  return b
    ? `On level ${level}, put the node at ${a} on the frontier, with ${sum(event)}.`
    : `Search level ${level}, from the node at ${a}, which holds the start.`;
}

function describeEvent(run: Run, replay: Replay, index: number): string {
  const event = replay.at(index);
  if (replay.indexed) return describeLookUp(event);
  if (isInterval(event)) return (characterOf(run.search.algorithm).waves ? describeWave : describeInterval)(event);
  const { restarts, refines } = characterOf(run.search.algorithm);
  const level = refines && (event.kind === 'edge' ? event.id : replay.levelOf(event));
  if (level) return describeAbstract(event, level);
  if (restarts) return describeDive(run, replay, index);
  return isNode(event) ? describePoint(run, event) : describeProbe(run, event);
}

function verdictOf({ excess, yardstick, measure, onGrid }: Run): string {
  const byLength = yardstick === 'shortest' || measure === 'length';
  const [comparative, best] = byLength ? ['longer', 'shortest'] : ['dearer', 'cheapest'];
  if (!excess)
    return excess === 0
      ? `. No path${onGrid && yardstick === 'cheapest' ? ' of steps' : ''} is ${byLength ? 'shorter' : 'cheaper'}`
      : '';
  if (excess < 0) return ', by squeezing between corners where a line may not';
  return `: ${formatPercent(excess)} ${comparative} than the ${best}`;
}

function describeOutcome(run: Run): string {
  const { result, replay, measure, search } = run;
  if (!result) return '';
  const capped = replay?.truncated
    ? ` The trace was capped: only its first ${formatCount(replay.length)} events are drawn.`
    : '';
  const lost = search.algorithm === 'beam' && result.status === 'gave-up';
  const failure = lost ? 'No path: the beam forgot every cell that led to the goal.' : FAILURES[result.status];
  if (failure) return failure + capped;
  const path = `of ${measure} ${formatNumber(result.cost)} in ${plural(result.stats.expanded, 'expansion')}`;
  if (result.status === 'found') return `Found a path ${path}${verdictOf(run)}.${capped}`;
  if (search.stretch) return `Refined only the first stretch, ${path}. The unit asks for more as it walks.${capped}`;
  return `The goal cannot be reached. Found a path to the nearest place that can, ${path}.${capped}`;
}

/** What a step does, as plain text. */
export function describeStep(run: Run, step: number): string {
  if (run.problem) return run.problem;
  if (!run.replay || isFinished(run, step)) return describeOutcome(run);
  if (step < 1) return `${run.title} is ready. ${summaryOf(run.search)}`.trim();
  return describeEvent(run, run.replay, step - 1);
}
