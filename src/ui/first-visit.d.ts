declare module 'virtual:first-visit' {
  export const firstVisit: import('../workspace/first-visit.ts').FirstVisit;
}
