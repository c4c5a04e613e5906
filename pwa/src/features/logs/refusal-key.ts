import type { ActivityEvent } from '../../data/logs/activity';

/** A line names its record as the book holds it, so a refused change must not read as a refusal of that record. */
export function refusalKey({ action, after }: Pick<ActivityEvent, 'action' | 'after'>) {
  if (after) return 'activity.partlyRefused';
  return action === 'add' ? 'activity.refused' : 'activity.changeRefused';
}
