// The list of labs, which the site's build makes from their about.json files.

import type { LabDefinition } from './api.js';

export interface LabEntry {
  /** Its folder, and its name in links. */
  name: string;
  title: string;
  /** A sentence or two, for its card and its heading. */
  summary: string;
  /** In about.json, the name of a Lucide icon. Here, its SVG. */
  icon: string;
  /** Lower comes first. */
  order: number;
  /** Its page of the manual, such as "teams.html". */
  manual?: string;
  /** The seconds that it plays before its card's picture is taken. Without them, the card shows the icon. */
  preview?: number;
}

declare const LAB_ENTRIES: LabEntry[];

export const LABS = LAB_ENTRIES;

export const loadLab = async (name: string): Promise<LabDefinition> => (await import(`../labs/${name}/lab.ts`)).default;
