import type { FetchOptions } from './charts.ts';

interface Task<T> {
  result: Promise<T>;
  controller: AbortController;
  callers: Set<FetchOptions>;
}

/** Runs one download for all who ask for it at the same time. It is cancelled once all of them have cancelled. */
export class SharedTasks<T> {
  private readonly running = new Map<string, Task<T>>();

  run(key: string, options: FetchOptions, start: (shared: FetchOptions) => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      const { signal } = options;
      signal?.throwIfAborted();
      const task = this.running.get(key) ?? this.begin(key, start);
      const caller = { ...options };
      const leave = (): void => {
        task.callers.delete(caller);
        if (!task.callers.size) {
          this.forget(key, task);
          task.controller.abort();
        }
        reject(signal?.reason);
      };
      task.callers.add(caller);
      signal?.addEventListener('abort', leave, { once: true });
      task.result.then(resolve, reject).finally(() => signal?.removeEventListener('abort', leave));
    });
  }

  private begin(key: string, start: (shared: FetchOptions) => Promise<T>): Task<T> {
    const controller = new AbortController();
    const callers = new Set<FetchOptions>();
    const result = start({
      signal: controller.signal,
      onProgress(progress) {
        for (const { onProgress } of callers) onProgress?.(progress);
      },
    }).finally(() => this.forget(key, task));
    const task: Task<T> = { result, controller, callers };
    this.running.set(key, task);
    return task;
  }

  private forget(key: string, task: Task<T>): void {
    if (this.running.get(key) === task) this.running.delete(key);
  }
}
