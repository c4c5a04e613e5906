import { mediaHook } from '../../../ui/use-wide';

/** Whether the screen has room for the grid's columns beside the sidebar. */
export const useGrid = mediaHook('(min-width: 64em)');
