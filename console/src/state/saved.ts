import type { ZodMiniType } from "zod/mini";

/** Reads JSON that came from outside the program, such as from a link or from the browser's storage. */
export function readAs<T>(shape: ZodMiniType<T>, text: string | null): T | undefined {
  try {
    return shape.parse(JSON.parse(text ?? ""));
  } catch {
    return undefined;
  }
}

export function recall<T>(key: string, shape: ZodMiniType<T>): T | undefined {
  return readAs(shape, localStorage.getItem(`rowan.${key}`));
}

export function remember(key: string, value: unknown) {
  try {
    localStorage.setItem(`rowan.${key}`, JSON.stringify(value));
  } catch (error) {
    // The storage is full. The value still lasts as long as the page.
    console.warn(error);
  }
}
