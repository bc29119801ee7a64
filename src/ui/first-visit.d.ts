declare module 'virtual:first-visit' {
  export const firstVisit: import('../engine/first-visit.ts').FirstVisit;
}
