// The package's types cover only its index, which would bring all of node-forge into the bundle.
declare module 'node-forge/lib/asn1.js' {
  import { asn1 as published } from 'node-forge';

  namespace asn1 {
    type Asn1 = published.Asn1;
    type Type = published.Type;
  }
  const asn1: Omit<typeof published, 'fromDer' | 'derToOid'> & {
    fromDer(bytes: string, options: { decodeBitStrings: boolean }): published.Asn1;
    derToOid(bytes: string): string;
    dateToUtcTime(date: Date): string;
    dateToGeneralizedTime(date: Date): string;
  };
  export default asn1;
}
