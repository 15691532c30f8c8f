import { window } from 'vscode';
import { withoutLinks } from './escape';

/** Wraps a function so that a failure is shown to the user as a notification. */
export function reportingErrors<Args extends unknown[]>(
  run: (...args: Args) => unknown,
): (...args: Args) => Promise<void> {
  return async (...args) => {
    try {
      await run(...args);
    } catch (error) {
      showError(error);
    }
  };
}

export function showError(error: unknown): void {
  const message = error instanceof Error ? error.message : String(error);
  void window.showErrorMessage(`Klog Analyzer: ${withoutLinks(message)}`);
}
