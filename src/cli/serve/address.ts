export const LOOPBACK = '127.0.0.1';
export const DEFAULT_PORT = 4173;
export const DEFAULT_URL = `http://${LOOPBACK}:${DEFAULT_PORT}/`;
