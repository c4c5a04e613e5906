import { bySubject } from './subjects';

export default bySubject(import.meta.glob('./hi/*.json', { eager: true, import: 'default' }));
