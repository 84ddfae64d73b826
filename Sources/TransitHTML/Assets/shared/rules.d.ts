// Rules.swift writes this module, so that the scripts need no copy of these tables.
export const RULES: {
  version: string;
  columns: { name: string; shortName: string; status: string }[];
  statuses: Record<string, { column: number; isHandoff: boolean; isTerminal: boolean }>;
  /** A board starts at the first of these that has a card. */
  openingColumns: number[];
  newTask: { status: string; type: string };
  restoredStatus: string;
  types: string[];
  lanes: string[];
  ranges: string[];
  attachmentLimit: { bytes: number; spelled: string };
  /** Metadata whose key starts with one of these means nothing to a person. */
  hiddenKeyStarts: string[];
  fields: PlanField[];
};
