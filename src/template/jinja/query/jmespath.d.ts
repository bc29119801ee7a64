/** The part of the package that we use: its parser. */
declare module 'jmespath' {
  type Json = import('../../../data/json.ts').Json;

  export type Node =
    | { type: 'Identity' | 'Current' }
    | { type: 'Field'; name: string }
    | { type: 'Literal'; value: Json }
    | { type: 'Index'; value: number }
    | { type: 'Slice'; children: (number | null)[] }
    | { type: 'Flatten' | 'NotExpression' | 'ExpressionReference'; children: [Node] }
    | { type: 'Subexpression' | 'IndexExpression' | 'Pipe' | 'OrExpression' | 'AndExpression'; children: [Node, Node] }
    | { type: 'Projection' | 'ValueProjection' | 'FilterProjection'; children: [source: Node, each: Node, test?: Node] }
    | { type: 'Comparator'; name: 'EQ' | 'NE' | 'LT' | 'LTE' | 'GT' | 'GTE'; children: [Node, Node] }
    | { type: 'MultiSelectList'; children: Node[] }
    | { type: 'MultiSelectHash'; children: { name: string; value: Node }[] }
    | { type: 'Function'; name: string; children: Node[] };

  const jmespath: { compile(expression: string): Node };
  export default jmespath;
}
