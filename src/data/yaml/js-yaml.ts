// The product imports js-yaml from here, to get its browser build in Node too. In Node 20 the default build parses at
// a third of the speed, because it creates the parser's state with an object spread, which gets a new hidden class in
// V8 on each call. The browser build is the same code, compiled without spreads.
export * from 'js-yaml/browser';
