// In a browser, `withTokenRules` downloads the rules when a call first needs them.
export {};
