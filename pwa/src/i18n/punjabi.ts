import { bySubject } from './subjects';

export default bySubject(import.meta.glob('./pa/*.json', { eager: true, import: 'default' }));
