import { create } from 'zustand';

/** What the page has to know before it may write to the folder. */
export interface Question {
  /** `clash` is for a question that holds up saving. */
  kind: 'offer' | 'clash';
  text: string;
  explanation: string;
  details?: readonly string[];
  answers: readonly string[];
}

export const useQuestion = create<{ asked?: Question & { answer(index: number): void } }>(() => ({}));

/** Resolves with the index of the answer. A later question takes the place of this one. */
export function ask(question: Question): Promise<number> {
  return new Promise((resolve) => {
    const answer = (index: number): void => {
      useQuestion.setState({ asked: undefined });
      resolve(index);
    };
    useQuestion.setState({ asked: { ...question, answer } });
  });
}
